// Feed shows, checks, compares, converts, finds and merges web feeds.
//
// Run "feed help" for its commands. The manual is docs/command.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log"
	"net"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/syntax/uri"
)

func main() {
	// By default the heap grows to twice what is in use, which is too much for the largest feeds.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(400 << 20)
	}
	log.SetOutput(io.Discard) // net/http logs what a faulty server sends
	stdout, stderr := consoleOf(os.Stdout), consoleOf(os.Stderr)
	a := &app{stdin: os.Stdin, stdout: stdout, stderr: stderr, now: time.Now}
	os.Exit(a.run(context.Background(), os.Args[1:]))
}

// An app holds the process's streams and clock, so that tests can replace them.
type app struct {
	stdin          io.Reader
	stdout, stderr *console
	now            func() time.Time
}

// commands returns the commands that are needed to parse a command line that
// starts with first. Reflecting on all of them would take a millisecond.
func commands(first string) (options []kong.Option) {
	for _, c := range []struct {
		name, help string
		flags      any
	}{
		{"show", "Print a feed and its items.", new(showCmd)},
		{"check", "List a feed's problems, and how to fix them.", new(checkCmd)},
		{"diff", "Show what subscribers will see when a feed changes.", new(diffCmd)},
		{"convert", "Write a feed in another format.", new(convertCmd)},
		{"discover", "List the feeds that a web page announces.", new(discoverCmd)},
		{"merge", "Merge many feeds into one.", new(mergeCmd)},
		{"search", "Rank feeds by how many items they have on a topic.", new(searchCmd)},
		{"help", "Explain a command, with examples.", new(struct{})},
		{"version", "Print the version.", new(struct{})},
	} {
		option := kong.DynamicCommand(c.name, c.help, "", c.flags)
		if c.name == first {
			return []kong.Option{option}
		}
		options = append(options, option)
	}
	return options
}

type globalFlags struct {
	Version kong.VersionFlag `help:"Print the version."`
}

const description = `Show, check, compare, convert, find and merge RSS, Atom and JSON feeds.

Examples:

	feed show https://example.com/
	feed check public/feed.xml
	feed diff https://example.com/feed.xml public/feed.xml
	feed convert old.rss --to atom -o atom.xml
	feed merge list.opml --to atom --link https://planet.example/`

// The exit statuses besides zero.
const (
	exitFailure = 1
	exitUsage   = 2
)

// errReported makes a command fail without another message.
var errReported = errors.New("failed")

// run executes a command line and returns the exit status.
func (a *app) run(ctx context.Context, args []string) int {
	defer a.stderr.Flush()
	if len(args) == 0 {
		args = []string{"--help"}
	} else if args[0] == "help" || args[0] == "version" { // these commands stand for their flags
		args = slices.Concat(args[1:], []string{"--" + args[0]})
	}
	answered := false // by --help or --version
	options := append(commands(args[0]),
		kong.Name("feed"), kong.Description(description), kong.Vars{"version": version()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: a.stdout.width}),
		kong.Writers(a.stdout, a.stderr), kong.Exit(func(int) { answered = true }),
		kong.Bind(a), kong.BindTo(ctx, (*context.Context)(nil)))

	command, err := kong.Must(new(globalFlags), options...).Parse(args)
	switch {
	case answered:
		err = nil
	case err != nil:
		a.stderr.line("feed: ", usageMessage(err, args))
		return exitUsage
	default:
		err = command.Run()
	}
	err = cmp.Or(a.stdout.Flush(), err)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		a.stderr.line("feed: ", explain(err))
	}
	return exitFailure
}

// usageMessage describes an error in the command line, without any secret that it quotes.
func usageMessage(err error, args []string) string {
	message, help := err.Error(), "feed help"
	for _, arg := range args {
		if _, value, ok := strings.Cut(arg, "="); ok && strings.HasPrefix(arg, "-") {
			arg = value
		}
		message = strings.ReplaceAll(message, arg, redactArg(arg))
	}
	e, ok := errors.AsType[*kong.ParseError](err)
	if ok && e.Context != nil && e.Context.Selected() != nil {
		help += " " + e.Context.Selected().Name
	}
	return strings.Replace(message, ": feed: ", ": ", 1) + ` (see "` + help + `")`
}

// goNames removes the names of packages from an error, and puts flags for options.
var goNames = strings.NewReplacer("feedread: ", "", "feedcheck: ", "", "aggregate: ", "",
	"Parser.Base", "--base", "MoveOptions.MaxPages", "--max-pages")

// explain returns an error's message without Go package names, and with the flag that may help.
func explain(err error) string {
	message := goNames.Replace(strings.TrimPrefix(uri.RedactAll(err.Error()), "feed: "))
	if strings.Contains(message, "--allow-private") { // it has been explained already
		return message
	}
	// An error from the cache is only text.
	if strings.Contains(message, feedread.ErrPrivate.Error()) {
		message += "; use --allow-private to allow it"
	} else if e, ok := errors.AsType[*net.OpError](err); ok && e.Op == "dial" && hasProxy() {
		message += "; your proxy is used only with --allow-private"
	}
	return message
}

func hasProxy() bool {
	return cmp.Or(os.Getenv("HTTPS_PROXY"), os.Getenv("https_proxy"),
		os.Getenv("HTTP_PROXY"), os.Getenv("http_proxy")) != ""
}

// version returns the release or the commit that the program was built from.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return "feed " + info.Main.Version
	}
	return "feed (devel)"
}
