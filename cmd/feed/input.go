package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"time"

	"golang.org/x/net/html/charset"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/lazy"
	"github.com/feed/feed/internal/problems"
	"github.com/feed/feed/internal/syntax/uri"
)

// An input is the one document that a command works on.
type input struct {
	Source string `arg:"" help:"A file, - for standard input, or the URL of a feed or of its site."`
	readFlags
}

func (in *input) Validate() error { return in.validate(in.Source) }

// readFlags holds the flags of a command that reads files and URLs.
type readFlags struct {
	Base webURL `placeholder:"URL" help:"The URL that a file is served at, for its relative URLs."`
	fetchFlags
}

func (f *readFlags) validate(sources ...string) error {
	if f.Base != "" && !slices.ContainsFunc(sources, func(s string) bool { return !isAddress(s) }) {
		return errors.New("--base is for a file or standard input, since a URL is its own base")
	}
	return nil
}

// fetchFlags holds the flags of every command that may fetch a feed.
type fetchFlags struct {
	Charset      charsetName   `placeholder:"NAME" help:"Read in this character set."`
	AllowPrivate bool          `help:"Allow any private address, and use the environment's proxy."`
	Timeout      time.Duration `default:"1m" placeholder:"1m" help:"The limit for each request."`
}

// A charsetName is the value of --charset.
type charsetName string

func (n *charsetName) UnmarshalText(text []byte) error {
	if e, _ := charset.Lookup(string(text)); e == nil {
		return errors.New("unknown character set; use a name such as utf-8 or windows-1252")
	}
	*n = charsetName(text)
	return nil
}

// A webURL is the value of a flag that takes an http or https URL.
type webURL string

func (u *webURL) UnmarshalText(text []byte) error {
	s := uri.Resolve("", string(text))
	if !uri.IsWeb(s) || !uri.HasHost(s) {
		return errors.New("it must be an absolute URL, such as https://example.com/")
	}
	*u = webURL(uri.WithoutPasswords(s))
	return nil
}

var addressStart = regexp.MustCompile(`(?i)^\s*(https?://|feed:)`)

func isAddress(source string) bool { return addressStart.MatchString(source) }

// A document is a feed that has been read.
type document struct {
	*feedread.Response                  // of a file, only the Result, and --base as the URL
	client             *feedread.Client // for what it links to
	name               string           // for messages
	fetched            bool
}

// read reads a feed from a file, standard input or a URL.
func (f *readFlags) read(ctx context.Context, a *app, source string) (*document, error) {
	if isAddress(source) {
		client := f.client(ctx, source)
		r, err := client.Fetch(ctx, source, feedread.Validators{})
		if err != nil {
			return nil, withHint(err)
		}
		return &document{Response: r, client: client, name: uri.Redact(r.URL), fetched: true}, nil
	}
	d := &document{Response: &feedread.Response{URL: string(f.Base)}, name: fileName(source)}
	d.client = f.client(ctx, "")
	return d, a.readFile(source, func(r io.Reader) (err error) {
		d.Result, err = f.parser().Parse(r)
		return withFileHint(err)
	})
}

// readWhole is like read, but fails if the end of the document is missing.
func (f *readFlags) readWhole(ctx context.Context, a *app, source string) (*document, error) {
	d, err := f.read(ctx, a, source)
	if err != nil {
		return nil, err
	}
	if p := problems.CutOff(d.Problems); p != nil {
		return nil, fmt.Errorf(`%s: the document breaks off at line %d, so items may be `+
			`missing; "feed check" says more`, d.name, p.Line)
	}
	return d, nil
}

func (f *readFlags) parser() feedread.Parser {
	return feedread.Parser{
		Base: string(f.Base), Charset: string(f.Charset), MaxAlike: codes.MaxAlike,
	}
}

// warnGarbled names on standard error each cause of garbled text in a source.
func (a *app) warnGarbled(name string, problems []feed.Problem) {
	for _, p := range problems {
		if feedread.IsGarbling(p) {
			a.stderr.line("feed: ", name, ": ", p.Message, " [", p.Code, "]")
		}
	}
	a.suggestCharset(problems)
}

// suggestCharset mentions --charset if it can help with one of the problems.
func (a *app) suggestCharset(problems []feed.Problem) {
	// Double-encoded text was garbled before the document was written.
	if slices.ContainsFunc(problems, func(p feed.Problem) bool {
		return feedread.IsGarbling(p) && p.Code != codes.DoubleEncoded
	}) {
		a.stderr.line("feed: to read it in another character set, use --charset")
	}
}

// kindOf returns what a document was, if err says that it was the wrong kind.
func kindOf(err error) feedread.Kind {
	if e, ok := errors.AsType[*feedread.KindError](err); ok {
		return e.Got
	}
	return ""
}

// withHint adds the command that reads an OPML list to the error for one.
func withHint(err error) error {
	if kindOf(err) == feedread.KindOPML {
		return fmt.Errorf(`%w; "feed merge" and "feed search" read those from a file`, err)
	}
	return err
}

// withFileHint is like withHint, for a file, which may also be a web page.
func withFileHint(err error) error {
	if kindOf(err) == feedread.KindPage {
		return fmt.Errorf(`%w; "feed discover" lists the feeds that it announces`, err)
	}
	return withHint(err)
}

func fileName(source string) string {
	if source == "-" {
		return "standard input"
	}
	return redactArg(source)
}

// looksLikeURL also matches a URL that lacks its scheme.
var looksLikeURL = lazy.Regexp(
	`://|^(localhost\b|www\.|[\w-]+(\.[\w-]+)+[:/]|[\w.-]+\.(com|org|net)$)`)

// redactArg returns an argument in a form that is safe to print. A file's name stays whole.
func redactArg(arg string) string {
	if arg = uri.WithoutUser(arg); looksLikeURL().MatchString(arg) {
		return uri.Redact(arg)
	}
	return arg
}

// readFile calls read with a file, or standard input for "-", and names it in any error.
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
	if errors.Is(err, fs.ErrNotExist) && looksLikeURL().MatchString(name) {
		return fmt.Errorf("%s: no such file; a URL must start with https:// or http://", name)
	}
	return fmt.Errorf("%s: %w", name, err)
}

func (f *fetchFlags) client(ctx context.Context, typed string) *feedread.Client {
	return &feedread.Client{
		Timeout: f.Timeout, AllowPrivate: f.allowsPrivate(ctx, typed),
		Charset: string(f.Charset), MaxAlike: codes.MaxAlike,
	}
}

// allowsPrivate reports whether a URL that the user typed may lead to private addresses.
func (f *fetchFlags) allowsPrivate(ctx context.Context, typed string) bool {
	return f.AllowPrivate || (&feedread.Client{Timeout: f.Timeout}).IsLocal(ctx, typed)
}
