package hostfile

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func parse(text string) ([]Host, error) { return Parse("hosts", strings.NewReader(text)) }

// spellings are groups of files that mean the same.
var spellings = []struct {
	want  []Host
	files []string
}{
	{[]Host{{"h", 2, 0}}, []string{
		"h:2", "h slots=2", "h\nh\n", "h:1\nH", "h slots = 2", "h cpu=2", "h count=2", "\th\tslots=2\t\r\n",
		"# two\r\n\r\nh:2# slots=9\r\n  \r\n", "\ufeffh:2",
	}},
	{[]Host{{"n1", 2, 0}, {"n10", 1, 0}, {"n1.example", 1, 0}, {"n", 1, 0}}, []string{
		"n1\nn10\nn1.example\nn1\nn", "n1:2\nn10 slots=1\nn1.example\nn:1",
	}},
	{[]Host{{"h", 2, 4}}, []string{"h slots=2 max_slots=4", "h max-slots=4 slots=2", "h:2 max_slots=4", "h\nh:1 max_slots=4"}},
	{[]Host{{"h", 4, 4}}, []string{"h max_slots=4", "h slots=4 max_slots=4"}},
	{[]Host{{"ada@h", 2, 0}}, []string{"ada@h:2", "h:2 user=ada", "h username=ada slots=2", "ada@h\nh user=ada"}},
	{[]Host{{"192.0.2.1", 2, 0}}, []string{"192.0.2.1:2", "192.0.2.1 slots=2"}},
	{[]Host{{"fd00::1", 2, 0}}, []string{"[fd00::1]:2", "fd00::1 slots=2", "[fd00::1]\nFD00:0::1", "fd00:0:0:0:0:0:0:1:2"}},
	{[]Host{{"fd00::1:2", 1, 0}}, []string{"fd00::1:2", "[fd00::1:2]:1"}},
	{[]Host{{"ada@fe80::1%eth0", 2, 0}}, []string{"ada@[fe80::1%eth0]:2", "fe80::1%eth0 user=ada slots=2"}},
}

func TestEqualSpellingsAgree(t *testing.T) {
	for _, c := range spellings {
		for _, file := range c.files {
			if got, err := parse(file); err != nil || !slices.Equal(got, c.want) {
				t.Errorf("%q: got %v, %v, want %v", file, got, err, c.want)
			}
		}
	}
}

var badEntries = map[string]string{
	"h:":                       `slots is ""`,
	"h:0":                      `slots is "0"`,
	"h:-1":                     `slots is "-1"`,
	"h slots=two":              `slots is "two"`,
	"h slots":                  `slots is ""`,
	"h:99999999999999999999":   "from 1 to 1048576",
	"h:2 slots=2":              "slots is given twice",
	"h slots=3 max_slots=2":    "3 slots, but max_slots=2",
	"first max_slots=9":        "max_slots=9 here and max_slots=1 before",
	"first":                    "2 slots, but max_slots=1",
	"h 2":                      `unexpected "2"`,
	"h g":                      `unexpected "g"`,
	"h slot=2":                 `unexpected "slot=2"`,
	"h:2 ifhn=h-ib":            "--interface",
	"h binding=user:0":         "--bind-to",
	"h port=2222":              ".ssh/config",
	"ada@h user=bob":           "user is given twice",
	"slots=2":                  "not a host",
	":2":                       "not a host",
	"h:2:2":                    "not a host",
	"[fd00::1":                 "not a host",
	"[h]:2":                    "not a host",
	"node[1-4]":                "not a host",
	"^h":                       "not a host",
	"h\x00":                    "not a host",
	"-oProxyCommand=x":         "not a host",
	"-v":                       "not a host",
	"ada@-v":                   "not a host",
	"a@b@c":                    "not a host",
	"$(x)":                     "not a host",
	"fe80::1%`x`":              "not a host",
	strings.Repeat("h", 256):   "up to 255",
	"-v@h":                     "not a user",
	"@h":                       "not a user",
	"h user=-oProxyCommand=x ": "not a user",
}

func wantError(t *testing.T, err error, prefix, part string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), prefix) || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want %q and then %q", err, prefix, part)
	}
}

func TestAnErrorGivesItsPlace(t *testing.T) {
	for entry, want := range badEntries {
		_, err := parse("# comment\r\nfirst max_slots=1\n\n" + entry + "\nlast\n")
		wantError(t, err, "hosts:4: ", want)
		_, err = ParseList("first max_slots=1," + entry + ",last")
		wantError(t, err, "entry 2: ", want)
	}
	_, err := parse("# nothing\n\n")
	wantError(t, err, "hosts ", "no host")
	_, err = parse("a # first\rb\r")
	wantError(t, err, "hosts:1: ", "CR alone")
	_, err = Parse("hosts", io.MultiReader(strings.NewReader("h\n"), iotest.ErrReader(errors.New("unreadable"))))
	wantError(t, err, "hosts:2: ", "unreadable")
}

func TestLimits(t *testing.T) {
	_, err := parse("h\n" + strings.Repeat(" ", maxLineBytes))
	wantError(t, err, "hosts:2: ", "4096 bytes")
	_, err = parse(strings.Repeat("\n", maxLines+1))
	wantError(t, err, "hosts:1048577: ", "more than 1048576 lines")
	_, err = parse("h:1048576\nh")
	wantError(t, err, "hosts:2: ", "more than 1048576 slots")
	var many strings.Builder
	for i := range maxHosts + 1 {
		fmt.Fprintln(&many, i)
	}
	_, err = parse(many.String())
	wantError(t, err, "hosts:65537: ", "more than 65536 hosts")
}

func TestParseList(t *testing.T) {
	want := []Host{{"a", 2, 0}, {"b", 3, 0}, {"::1", 2, 0}}
	if got, err := ParseList("a,b:3, [::1]:2,a"); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
	for list, place := range map[string]string{"": "entry 1: ", "a,,b": "entry 2: ", "a,b,": "entry 3: "} {
		_, err := ParseList(list)
		wantError(t, err, place, "missing")
	}
}

// FuzzParse checks that what is accepted is safe to give to ssh, and reads the same when written out again.
func FuzzParse(f *testing.F) {
	for _, c := range spellings {
		for _, file := range c.files {
			f.Add(file)
		}
	}
	for entry := range badEntries {
		f.Add(entry)
	}
	safe := regexp.MustCompile(`^(\w[\w.-]*@)?[\w:][\w.:%-]*$`)
	placed := regexp.MustCompile(`^hosts(:\d+: | names no host$)`)
	f.Fuzz(func(t *testing.T, text string) {
		hosts, err := parse(text)
		if err != nil {
			if !placed.MatchString(err.Error()) {
				t.Fatalf("no line in %q", err)
			}
			return
		}
		var entries []string
		for _, h := range hosts {
			if !safe.MatchString(h.Name) || h.Slots < 1 || h.MaxSlots != 0 && h.MaxSlots < h.Slots {
				t.Fatalf("accepted %+v", h)
			}
			entries = append(entries, strings.TrimSuffix(fmt.Sprintf("%s slots=%d max_slots=%d", h.Name, h.Slots, h.MaxSlots), " max_slots=0"))
		}
		if again, err := ParseList(strings.Join(entries, ",")); err != nil || !slices.Equal(again, hosts) {
			t.Fatalf("%v came back as %v, %v", hosts, again, err)
		}
	})
}
