package main

import (
	"bytes"
	"fmt"
	"math"
)

// The plot has two panels over one axis of sizes: the times, and Tutti's ratio to the faster peer.
const (
	plotWidth, plotHeight = 760, 560
	plotLeft, plotRight   = 70, 740
)

var plotColors = []string{"#0b63c5", "#d55e00", "#6b6b6b"}

// panel maps values from low to high, on a logarithmic scale, to the rows from bottom to top.
type panel struct{ low, high, bottom, top float64 }

func (p panel) y(v float64) float64 {
	return p.bottom + (p.top-p.bottom)*math.Log(min(max(v, p.low), p.high)/p.low)/math.Log(p.high/p.low)
}

// plot draws a sweep as SVG. The first library is ours.
func plot(libraries []library, rows []row, all results) []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="13">`+"\n", plotWidth, plotHeight)
	b.WriteString(`<rect width="100%" height="100%" fill="white"/>` + "\n")
	sizes, times, ratios := panel{1, 64 * mib, plotLeft, plotRight}, panel{1e-7, 1e-1, 340, 30}, panel{0.125, 2, 530, 390}
	text := func(x, y float64, anchor, color, words string) {
		fmt.Fprintf(&b, `<text x="%.0f" y="%.0f" text-anchor="%s" fill="%s">%s</text>`+"\n", x, y, anchor, color, words)
	}
	level := func(y float64, color, label string) {
		fmt.Fprintf(&b, `<path d="M%d %.0fH%d" stroke="%s"/>`+"\n", plotLeft, y, plotRight, color)
		text(plotLeft-6, y+4, "end", "black", label)
	}
	for i, label := range []string{"0.1 µs", "1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms"} {
		level(times.y(math.Pow10(i-7)), "#ddd", label)
	}
	for ratio := ratios.low; ratio <= ratios.high; ratio *= 2 {
		level(ratios.y(ratio), "#ddd", fmt.Sprint(ratio))
	}
	level(ratios.y(1), "black", "")
	for bytes := 1; bytes <= 64*mib; bytes *= 16 {
		text(sizes.y(float64(bytes)), plotHeight-10, "middle", "black", size(bytes))
	}
	text(plotLeft, 18, "start", "black", "Round trip")
	text(plotLeft, 378, "start", "black", "Tutti's time over the faster peer's")
	curve := func(p panel, color string, value func(row) float64) {
		b.WriteString(`<polyline fill="none" stroke-width="2" stroke="` + color + `" points="`)
		for _, r := range rows {
			fmt.Fprintf(&b, "%.0f,%.0f ", sizes.y(float64(r.bytes)), p.y(value(r)))
		}
		b.WriteString("\"/>\n")
	}
	for i, lib := range libraries {
		curve(times, plotColors[i], func(r row) float64 { return median(all[cell{lib, r}].values) })
		text(plotLeft+10, float64(52+18*i), "start", plotColors[i], lib.name())
	}
	if len(libraries) > 1 {
		curve(ratios, plotColors[0], func(r row) float64 {
			best := math.Inf(1)
			for _, peer := range libraries[1:] {
				best = min(best, median(all[cell{peer, r}].values))
			}
			return median(all[cell{libraries[0], r}].values) / best
		})
	}
	b.WriteString("</svg>\n")
	return b.Bytes()
}
