package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/uri"
)

// An input is the document that a command works on.
type input struct {
	Source string `arg:"" help:"A file, - for standard input, or the URL of a feed or of its site."`
	Base   webURL `placeholder:"URL" help:"Where the file came from, for its relative URLs."`
	network
}

// A webURL is the value of a flag that takes an http or https address.
type webURL string

func (u *webURL) UnmarshalText(text []byte) error {
	s := uri.Resolve("", string(text))
	if !uri.IsWeb(s) || !uri.HasHost(s) {
		return errors.New("it must be a whole address, such as https://example.com/")
	}
	*u = webURL(hidePasswords(s))
	return nil
}

var (
	addressStart = regexp.MustCompile(`(?i)^\s*(https?://|feed:)`)
	hostStart    = regexp.MustCompile(`^(localhost\b|www\.|[\w-]+(\.[\w-]+)+[:/]|[\w.-]+\.(com|org|net)$)`)
)

func isAddress(source string) bool { return addressStart.MatchString(source) }

func (in *input) Validate() error {
	if in.Base != "" && isAddress(in.Source) {
		return errors.New("--base is for a file or standard input, since a URL is its own base")
	}
	return nil
}

// A document is a feed that has been read.
type document struct {
	*feedread.Result
	name string // for messages

	// If it was fetched, the answer and the client that got it.
	response *feedread.Response
	client   *feedread.Client
}

// maxAlike has the reader list a problem even if each of the most items that it reads has it.
const maxAlike = 1 << 17

func (in *input) read(ctx context.Context, a *app) (*document, error) {
	d := new(document)
	if isAddress(in.Source) {
		var err error
		d.client = in.client(ctx, in.Source)
		d.client.MaxAlike = maxAlike
		d.response, err = d.client.Fetch(ctx, in.Source, feedread.Validators{})
		if err != nil {
			return nil, withHint(err)
		}
		d.Result, d.name = d.response.Result, addressName(d.response.URL)
		return d, nil
	}
	d.name = fileName(in.Source)
	return d, a.readFile(in.Source, func(r io.Reader) (err error) {
		d.Result, err = feedread.Parser{Base: string(in.Base), MaxAlike: maxAlike}.Parse(r)
		if kindOf(err) == feedread.KindPage {
			return fmt.Errorf(`%w; "feed discover" lists the feeds that it announces`, err)
		}
		return withHint(err)
	})
}

// kindOf returns what a document was, if err says that it was the wrong kind.
func kindOf(err error) feedread.Kind {
	if e, ok := errors.AsType[*feedread.KindError](err); ok {
		return e.Got
	}
	return ""
}

func withHint(err error) error {
	if kindOf(err) == feedread.KindOPML {
		return fmt.Errorf(`%w; "feed merge" and "feed search" read those from a file`, err)
	}
	return err
}

func fileName(source string) string {
	if source == "-" {
		return "standard input"
	}
	return typedName(source)
}

// readFile gives read a file, or standard input for "-", and names it in any error.
func (a *app) readFile(source string, read func(io.Reader) error) error {
	var err error
	if source == "-" {
		err = read(a.stdin)
	} else if f, openErr := os.Open(source); openErr != nil {
		err = openErr
	} else {
		defer f.Close()
		err = read(f)
	}
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	name := fileName(source)
	if errors.Is(err, fs.ErrNotExist) && (hostStart.MatchString(name) || strings.Contains(name, "://")) {
		return fmt.Errorf("%s: no such file; an address must start with https:// or http://", name)
	}
	return fmt.Errorf("%s: %w", name, err)
}
