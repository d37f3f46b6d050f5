package main

import (
	"bytes"
	"encoding/binary"
	"hash/fnv"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
)

// checksum hashes every bit of the field.
func checksum(field []float64) uint64 {
	h := fnv.New64a()
	for _, t := range field {
		h.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(t)))
	}
	return h.Sum64()
}

// draw writes the field as a PNG, in bands of equal temperature that run from
// dark blue through red to pale yellow.
func draw(file string, field []float64, size int) error {
	const bands = 32
	var palette color.Palette
	for band := range bands {
		ramp := func(from, to int) uint8 { return uint8(255 * min(max(band-from, 0), to-from) / (to - from)) }
		palette = append(palette, color.RGBA{R: ramp(0, 14), G: ramp(10, 28), B: 80 - ramp(6, 18)/4 + ramp(24, 32)/2, A: 255})
	}
	picture := image.NewPaletted(image.Rect(0, 0, size, size), palette)
	for i, t := range field {
		picture.Pix[i] = uint8(min(bands*(t-cold)/(hot-cold), bands-1))
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(file, encoded.Bytes(), 0o666)
}
