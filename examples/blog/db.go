package main

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"github.com/feed/feed"
)

const schema = `
	CREATE TABLE IF NOT EXISTS posts (
		id BIGINT PRIMARY KEY, title TEXT, summary TEXT, body TEXT, author TEXT, published TIMESTAMP NOT NULL);
	CREATE INDEX IF NOT EXISTS posts_by_date ON posts (published, id);
	CREATE TABLE IF NOT EXISTS tags (post BIGINT, tag TEXT, PRIMARY KEY (post, tag));
	CREATE INDEX IF NOT EXISTS tags_by_name ON tags (tag);`

// openDB opens the database, and fills it with sample posts if it has none.
func openDB(source string, items int) (*sql.DB, error) {
	driver, setUp, connections := "sqlite", "PRAGMA busy_timeout = 5000;"+schema, 1 // each connection has its own :memory:
	if strings.HasPrefix(source, "postgres://") || strings.HasPrefix(source, "postgresql://") {
		driver, setUp, connections = "pgx", "SELECT pg_advisory_xact_lock(1);"+schema, 8 // replicas may start together
	}
	db, err := sql.Open(driver, cmp.Or(source, ":memory:"))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	if err := fill(db, setUp, items); err != nil {
		return nil, fmt.Errorf("setting up the database: %w", errors.Join(err, db.Close()))
	}
	return db, nil
}

var samples = []struct{ title, summary, tags string }{
	{"Why we still publish a feed", "Readers, not algorithms, decide what they see.", "web"},
	{"Generics: List<T> & friends", "When a <T> helps, and when it only adds noise.", "go"},
	{"Paging without OFFSET", "Start after a key, and page one million costs what page one does.", "sql go"},
	{"Café notes: ETags, naïvely", "A 304 is the cheapest answer that a server can give.", "web go"},
	{"Dates are harder than they look", "Store UTC; print “+0000”; never guess a zone.", "sql"},
}

func fill(db *sql.DB, setUp string, items int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if _, err := tx.Exec(setUp); err != nil {
		return err
	}
	var filled bool
	if err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM posts)`).Scan(&filled); err != nil {
		return err
	}
	newest := time.Date(2025, 6, 1, 9, 0, 0, 0, time.UTC)
	for id := 1; id <= items && !filled; id++ {
		s := samples[id%len(samples)]
		body := "<p>" + feed.Plain(s.summary).HTML() + `</p><p>There is more on the <a href="/">home page</a>.</p>`
		published := newest.Add(time.Duration(id-items) * time.Hour).Format(time.DateTime)
		_, err := tx.Exec(`INSERT INTO posts VALUES ($1, $2, $3, $4, 'The editors', $5)`,
			id, fmt.Sprintf("%s (no. %d)", s.title, id), s.summary, body, published)
		for tag := range strings.FieldsSeq(s.tags) {
			if err == nil {
				_, err = tx.Exec(`INSERT INTO tags VALUES ($1, $2)`, id, tag)
			}
		}
		if err != nil {
			return err
		}
	}
	return tx.Commit()
}

// tags lists the tags of the posts that are due.
func (b *blog) tags(ctx context.Context) (tags []string, err error) {
	const query = `SELECT DISTINCT tag AS title FROM tags JOIN posts ON post = id WHERE published <= $1 ORDER BY tag`
	for it, err := range feed.Query(ctx, b.db, query, time.Now().UTC().Format(time.DateTime)) {
		if err != nil {
			return nil, err
		}
		tags = append(tags, it.Title)
	}
	return tags, nil
}
