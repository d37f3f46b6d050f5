package report

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"html/template"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// markup would make elements, were it not kept as text.
const markup = `"'></title></small><img src=x><script>document.title=1</script>&amp;`

// seen is what the browser has made of a page.
type seen struct {
	Title, Heading     string
	Failure            string
	Comms, Arrows      []string
	PathComms          []string
	OnPath             int // rows of the timeline
	Rows, Drawn, Cells int
	Foreign            int // elements that would load or run something
	Overflows          bool
}

// harness shows pages in frames, as they allow no script themselves.
var harness = template.Must(template.New("").Parse(`<!DOCTYPE html><meta charset="utf-8">
{{range .}}<iframe width="{{.Width}}" height="900" srcdoc="{{.Page}}"></iframe>{{end}}
<script>
onload = () => document.body.textContent = "seen=" + encodeURIComponent(JSON.stringify([...document.querySelectorAll("iframe")].map(frame => {
  const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  const shows = element => element.getBoundingClientRect().width > 0 && element.getBoundingClientRect().height > 0;
  return {
    Title: page.title,
    Heading: all("h1")[0].textContent,
    Comms: all("#lines small").map(e => e.textContent),
    Failure: all("#failure h2")[0].textContent,
    PathComms: all("#path small").filter(shows).map(e => e.textContent),
    OnPath: all("#timeline .critical").filter(path => path.getTotalLength() > 0 && frame.contentWindow.getComputedStyle(path).stroke != "none").length,
    Arrows: all("#traffic [title]").filter(shows).map(e => e.title),
    Rows: all("#timeline svg").filter(shows).length,
    Drawn: all("#timeline svg").filter(row => [...row.querySelectorAll("path")].some(shows)).length,
    Cells: all("#traffic .matrix div").filter(shows).length,
    Foreign: all("script, img, link, iframe, object, [src], [href]").length + frame.contentWindow.performance.getEntriesByType("resource").length,
    Overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
  };
})));
</script>`))

type frame struct {
	Page         string
	Width, ranks int
}

func browse(t *testing.T, chromium string, frames []frame) (all []seen) {
	t.Helper()
	dir := t.TempDir()
	var html bytes.Buffer
	ranktest.OK(harness.Execute(&html, frames))
	ranktest.OK(os.WriteFile(filepath.Join(dir, "harness.html"), html.Bytes(), 0o666))
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + filepath.Join(dir, "profile"), "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // without which it does not start as root
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(dir, "harness.html"))}
	cmd := exec.CommandContext(ctx, chromium, append(args, address.String())...)
	var stderr strings.Builder
	cmd.Stderr, cmd.WaitDelay = &stderr, 10*time.Second
	out, err := cmd.Output()
	found := regexp.MustCompile(`seen=(%5B[^<\s]*)`).FindSubmatch(out)
	if err != nil || found == nil {
		t.Fatalf("Chromium: %v\n%.1000s\n%s", err, out, &stderr)
	}
	ranktest.OK(json.Unmarshal([]byte(ranktest.Must(url.PathUnescape(string(found[1])))), &all))
	return all
}

// ringPage traces a message from each rank to the next, and draws that.
func ringPage(t *testing.T, ranks int) string {
	path := filepath.Join(t.TempDir(), "trace.json")
	ranktest.Goroutines(t, ranks, func(world *mpi.Comm) {
		ranktest.OK(world.SetName(markup))
		sent := mpi.Isend(world, make([]byte, 100), (world.Rank()+1)%ranks, 0)
		ranktest.Must(mpi.Recv(world, make([]byte, 100), mpi.AnySource, 0))
		ranktest.Must(sent.Wait())
	}, "TUTTI_TRACE="+path)
	s := mustRead(t, bytes.NewReader(ranktest.Must(os.ReadFile(path))))
	// However short the real waits were, every rank gets one that is wide enough to see.
	for rank := range ranks {
		s.addWait(&s.rows[rank], 0, 0, s.end/2)
	}
	// Likewise the critical path, whatever it was, gets half the time at a line whose communicator has the name.
	named := s.byNumber[slices.IndexFunc(s.byNumber, func(l *line) bool { return l.comm == markup })]
	s.addToPath(0, place{named.number, true}, 0, s.end/2)
	s.failure = markup
	s.addUnfinished(named, 0, 1)
	var page strings.Builder
	ranktest.OK(s.WritePage(&page, markup))
	return page.String()
}

func TestPageInChromium(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	few, many := ringPage(t, 4), ringPage(t, 64)
	frames := []frame{{few, 1200, 4}, {many, 1200, 64}, {few, 600, 4}, {many, 600, 64}}
	all := browse(t, chromium, frames)
	for i, f := range frames {
		got := all[i]
		if got.Heading != markup || !strings.HasPrefix(got.Title, markup) || !slices.Contains(got.Comms, markup) || got.Foreign > 0 {
			t.Errorf("%d ranks: names have not stayed text: %+v", f.ranks, got)
		}
		if got.Failure != "The job failed: "+markup || !slices.Contains(got.PathComms, markup) || got.OnPath == 0 {
			t.Errorf("%d ranks: the failure or the critical path is amiss: %+v", f.ranks, got)
		}
		if got.Rows != f.ranks || got.Drawn != f.ranks || got.Cells != f.ranks*f.ranks || len(got.Arrows) != f.ranks || got.Overflows {
			t.Fatalf("%d ranks in %d pixels: %+v", f.ranks, f.Width, got)
		}
		for rank, title := range got.Arrows {
			if want := fmt.Sprintf("rank %d to rank %d: 100 B, messages: 1", rank, (rank+1)%f.ranks); title != want {
				t.Errorf("a cell says %q, want %q", title, want)
			}
		}
	}
}
