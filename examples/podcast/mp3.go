package main

import "time"

// Directories accept MP3 but not WAV. An MP3 frame stores a spectrum, so a bell
// needs no encoder: it is one line of that spectrum, at a falling gain.
// The frames are MPEG-1 Layer III, mono, 32 kHz and 32 kbit/s.
const (
	frameBytes    = 144
	framesPerNote = 25
	noteLength    = framesPerNote * 36 * time.Millisecond
)

// lines has the spectral line of each note. They are 27.8 Hz apart, and these
// are in the ratios of a major scale.
var lines = map[rune]int{'C': 24, 'D': 27, 'E': 30, 'F': 32, 'G': 36, 'A': 40, 'B': 45}

// chimes returns an MP3 file of the notes of tune, which are letters from A to G.
func chimes(tune string) (mp3 []byte) {
	for _, note := range tune {
		for i := range framesPerNote {
			mp3 = append(mp3, frame(lines[note], 200-i)...)
		}
	}
	return mp3
}

func frame(line, gain int) []byte {
	b, at := make([]byte, frameBytes), 0
	put := func(value, bits int) {
		for i := bits - 1; i >= 0; i-- {
			b[at/8] |= byte(value>>i&1) << (7 - at%8)
			at++
		}
	}
	put(0xFFFB, 16) // the header
	put(0x18C0, 16)
	put(0, 18) // no data in earlier frames, and no shared scale factors
	silent := line / 4
	for range 2 { // the layout of each half of the frame
		put(4*silent+5, 12) // its length in bits
		put(0, 9)           // no line is above 1
		put(gain, 8)
		put(1, 30) // no scale factors, long blocks, and the code table of 4 bits for 4 lines
	}
	for range 2 { // the lines of each half; a 0 bit stands for the value 1
		for range silent {
			put(0b1111, 4)
		}
		put(0b1111&^(8>>(line%4)), 4)
		put(0, 1) // the sign
	}
	return b
}
