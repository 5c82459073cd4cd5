package main

import (
	"bytes"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"net/http"
	"time"
)

// A file is artwork, audio or a transcript.
type file struct {
	mediaType string
	data      []byte
}

// media serves files by name, as a real show's disk or object store would.
type media map[string]file

func (m media) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f, ok := m[r.PathValue("name")]
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", f.mediaType)
	w.Header().Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(f.data)))
	// ServeContent answers HEAD and byte ranges, both of which Apple requires.
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(f.data))
}

// produce generates the show's files, and records the size and duration of
// each episode's audio.
func produce(db *sql.DB) (media, error) {
	tunes, err := readTunes(db)
	if err != nil {
		return nil, err
	}
	m := media{}
	if m["cover.png"], err = artwork(0); err != nil {
		return nil, err
	}
	for id, tune := range tunes {
		audio := chimes(tune)
		m[fmt.Sprint(id, ".mp3")] = file{"audio/mpeg", audio}
		m[fmt.Sprint(id, ".vtt")] = transcript(tune)
		if m[fmt.Sprint(id, ".png")], err = artwork(id); err != nil {
			return nil, err
		}
		seconds := (time.Duration(len(tune)) * noteLength).Round(time.Second) / time.Second
		_, err = db.Exec(`UPDATE episodes SET bytes = ?, seconds = ? WHERE id = ?`, len(audio), seconds, id)
		if err != nil {
			return nil, err
		}
	}
	return m, nil
}

func readTunes(db *sql.DB) (map[int]string, error) {
	rows, err := db.Query(`SELECT id, tune FROM episodes`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	tunes := map[int]string{}
	for rows.Next() {
		var id int
		var tune string
		if err := rows.Scan(&id, &tune); err != nil {
			return nil, err
		}
		tunes[id] = tune
	}
	return tunes, rows.Err()
}

// artwork draws rings of sound, in RGB and at the smallest size that Apple accepts.
func artwork(n int) (file, error) {
	const size, ring = 1400, 110
	tints := []color.RGBA{{240, 170, 60, 255}, {90, 190, 170, 255}, {230, 110, 110, 255}, {130, 150, 240, 255}}
	tint := tints[n%len(tints)]
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			light := 1 / (1 + math.Floor(math.Hypot(float64(x-size/2), float64(y-size/2))/ring)/2)
			shade := func(c uint8) uint8 { return uint8(float64(c) * light) }
			img.SetRGBA(x, y, color.RGBA{shade(tint.R), shade(tint.G), shade(tint.B), 255})
		}
	}
	var b bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, img)
	return file{"image/png", b.Bytes()}, err
}

func transcript(tune string) file {
	at := func(note int) string { return time.Time{}.Add(time.Duration(note) * noteLength).Format("15:04:05.000") }
	b := []byte("WEBVTT\n")
	for i, note := range tune {
		b = fmt.Appendf(b, "\n%s --> %s\n[bell: %c]\n", at(i), at(i+1), note)
	}
	return file{"text/vtt; charset=utf-8", b}
}
