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

	"github.com/feed/feed/podcast"
)

// A file is artwork, audio, a transcript or chapters.
type file struct {
	mediaType   string
	data        []byte
	membersOnly bool
}

// media holds files by name, as a real show's disk or object store would.
type media map[string]file

func (m media) serve(w http.ResponseWriter, r *http.Request, isMember bool) {
	f, ok := m[r.PathValue("name")]
	if !ok || (f.membersOnly && !isMember) {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", f.mediaType)
	w.Header().Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(f.data)))
	// Web players fetch transcripts and chapters from their own sites.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	// ServeContent answers HEAD and byte ranges, both of which Apple requires.
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(f.data))
}

// produce generates the show's files, and records the size and duration of
// each episode's audio. For a recording of your own, ffprobe prints both:
//
//	ffprobe -v error -show_entries format=duration,size -of csv=p=0 episode.mp3
func produce(db *sql.DB) (media, error) {
	episodes, err := readEpisodes(db)
	if err != nil {
		return nil, err
	}
	m := media{}
	cover, err := artwork(0)
	if err != nil {
		return nil, err
	}
	m["cover.png"] = file{"image/png", cover, false}
	for _, e := range episodes {
		picture, err := artwork(e.id)
		if err != nil {
			return nil, err
		}
		chapters, err := chaptersFile(db, e.id)
		if err != nil {
			return nil, err
		}
		audio, text := chimes(e.tune), transcript(e.tune)
		m[fmt.Sprint(e.id, ".mp3")] = file{"audio/mpeg", audio, e.membersOnly}
		m[fmt.Sprint(e.id, ".png")] = file{"image/png", picture, e.membersOnly}
		m[fmt.Sprint(e.id, ".vtt")] = file{"text/vtt; charset=utf-8", text, e.membersOnly}
		m[fmt.Sprint(e.id, ".json")] = file{"application/json+chapters", chapters, e.membersOnly}

		length := time.Duration(len(e.tune)) * noteLength
		_, err = db.Exec(`UPDATE episodes SET bytes = ?, seconds = ? WHERE id = ?`,
			len(audio), math.Round(length.Seconds()), e.id)
		if err != nil {
			return nil, err
		}
	}
	return m, nil
}

type episode struct {
	id          int
	tune        string
	membersOnly bool
}

func readEpisodes(db *sql.DB) (episodes []episode, err error) {
	rows, err := db.Query(`SELECT id, tune, members_only FROM episodes`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var e episode
		if err := rows.Scan(&e.id, &e.tune, &e.membersOnly); err != nil {
			return nil, err
		}
		episodes = append(episodes, e)
	}
	return episodes, rows.Err()
}

func chaptersFile(db *sql.DB, episode int) ([]byte, error) {
	rows, err := db.Query(`SELECT start, title FROM chapters WHERE episode = ?`, episode)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var chapters []podcast.Chapter
	for rows.Next() {
		var seconds float64
		var title string
		if err := rows.Scan(&seconds, &title); err != nil {
			return nil, err
		}
		start := time.Duration(seconds * float64(time.Second))
		chapters = append(chapters, podcast.Chapter{Start: start, Title: title})
	}
	if err := rows.Err(); err != nil {
		return nil, err
	}
	var b bytes.Buffer
	err = podcast.WriteChapters(&b, chapters)
	return b.Bytes(), err
}

// artwork draws rings of sound, in RGB and at the smallest size that Apple accepts.
func artwork(n int) ([]byte, error) {
	const size, ring = 1400, 110
	tints := []color.RGBA{
		{240, 170, 60, 255}, {90, 190, 170, 255}, {230, 110, 110, 255}, {130, 150, 240, 255},
	}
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
	return b.Bytes(), err
}

func transcript(tune string) []byte {
	at := func(note int) string {
		return time.Time{}.Add(time.Duration(note) * noteLength).Format("15:04:05.000")
	}
	b := []byte("WEBVTT\n")
	for i, note := range tune {
		b = fmt.Appendf(b, "\n%s --> %s\n[bell: %c]\n", at(i), at(i+1), note)
	}
	return b
}
