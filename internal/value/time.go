package value

import (
	"encoding/binary"
	"reflect"
	"sync"
	"time"
)

var timeType = reflect.TypeFor[time.Time]()

// time writes the location too, of which a Time's own methods keep only the offset.
func (e *encoder) time(t time.Time) {
	zone, offset := t.Zone()
	start, end := t.ZoneBounds()
	e.buf = binary.AppendVarint(e.buf, t.Unix())
	e.count(t.Nanosecond())
	if t.Location() == time.Local {
		e.text("Local") // its own name depends on TZ
	} else {
		e.text(t.Location().String())
	}
	e.text(zone)
	e.buf = binary.AppendVarint(e.buf, int64(offset))
	e.flag(t.Location() == time.UTC || t.Location() == time.Local || !start.IsZero() || !end.IsZero())
}

// time uses this host's location of the same name if its clocks agree, and else a fixed zone.
func (d *decoder) time() time.Time {
	seconds := d.varint()
	t := time.Unix(seconds, int64(d.uvarint()))
	name := string(d.bytes())
	zone := string(d.bytes())
	offset := int(d.varint())
	hasRules := d.uvarint() != 0
	if hasRules {
		t = t.In(locationOf(name))
		ourZone, ourOffset := t.Zone()
		if ourZone == zone && ourOffset == offset {
			return t
		}
	}
	return t.In(time.FixedZone(zone, offset))
}

var locations sync.Map // name to *time.Location

// locationOf returns UTC for a name that this host does not know.
func locationOf(name string) *time.Location {
	if name == "Local" {
		return time.Local
	}
	if l, ok := locations.Load(name); ok {
		return l.(*time.Location)
	}
	l, err := time.LoadLocation(name)
	if err != nil {
		l = time.UTC
	}
	locations.Store(name, l)
	return l
}
