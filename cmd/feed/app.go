package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/feed/feed/feedread"
)

// An app is what a command needs of the process that it runs in.
type app struct {
	stdin          io.Reader
	stdout, stderr *console
	now            func() time.Time
}

type commands struct {
	Show     showCmd     `cmd:"" help:"Print a feed and its items."`
	Check    checkCmd    `cmd:"" help:"List a feed's problems, and how to mend them."`
	Convert  convertCmd  `cmd:"" help:"Write a feed in another format."`
	Discover discoverCmd `cmd:"" help:"List the feeds that a web page announces."`
	Merge    mergeCmd    `cmd:"" help:"Merge many feeds into one."`
	Search   searchCmd   `cmd:"" help:"Rank a list's feeds by what they have on a topic."`
	Help     helpCmd     `cmd:"" help:"Explain a command, with examples."`
	Version  versionCmd  `cmd:"" help:"Print the version."`

	VersionFlag kong.VersionFlag `name:"version" help:"Print the version."`
}

const description = `Show, check, convert, find and merge web feeds: RSS, Atom and JSON Feed.

Examples:

	feed show https://example.com/
	feed check public/feed.xml
	feed convert old.rss --to atom -o atom.xml
	feed merge list.opml --to atom --link https://planet.example/`

// The exit statuses besides zero.
const (
	exitFailure = 1
	exitUsage   = 2
)

// errReported fails a command that has already said why.
var errReported = errors.New("failed")

// run carries out a command line and returns the exit status.
func (a *app) run(ctx context.Context, args []string) int {
	defer a.stderr.Flush()
	if len(args) == 0 {
		args = []string{"help"}
	}
	answered := false // by --help or --version
	parser := kong.Must(new(commands),
		kong.Name("feed"), kong.Description(description), kong.Vars{"version": version()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: a.stdout.width}),
		kong.Writers(a.stdout, a.stderr), kong.Exit(func(int) { answered = true }),
		kong.Bind(a), kong.BindTo(ctx, (*context.Context)(nil)))

	command, err := parser.Parse(args)
	switch {
	case answered:
		err = nil
	case err != nil:
		a.stderr.line("feed: ", usageMessage(err, args))
		return exitUsage
	default:
		err = command.Run()
	}
	if err = cmp.Or(a.stdout.Flush(), err); err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		a.stderr.line("feed: ", explain(err))
	}
	return exitFailure
}

// usageMessage words an error in the command line, which may quote an argument.
func usageMessage(err error, args []string) string {
	message, help := err.Error(), "feed help"
	for _, arg := range args {
		if _, value, ok := strings.Cut(arg, "="); ok && strings.HasPrefix(arg, "-") {
			arg = value
		}
		message = strings.ReplaceAll(message, arg, typedName(arg))
	}
	if e, ok := errors.AsType[*kong.ParseError](err); ok && e.Context != nil && e.Context.Selected() != nil {
		help += " " + e.Context.Selected().Name
	}
	return strings.Replace(message, ": feed: ", ": ", 1) + ` (see "` + help + `")`
}

var packageNames = strings.NewReplacer("feedread: ", "", "aggregate: ", "")

// explain words an error for someone at a shell.
func explain(err error) string {
	message := packageNames.Replace(strings.TrimPrefix(err.Error(), "feed: "))
	if strings.Contains(message, feedread.ErrPrivate.Error()) { // an error from the cache is only text
		message += "; --allow-private allows it"
	} else if e, ok := errors.AsType[*net.OpError](err); ok && e.Op == "dial" && hasProxy() {
		message += "; your proxy is used only with --allow-private"
	}
	return message
}

func hasProxy() bool {
	return os.Getenv("HTTPS_PROXY")+os.Getenv("https_proxy")+os.Getenv("HTTP_PROXY")+os.Getenv("http_proxy") != ""
}

type helpCmd struct {
	Command []string `arg:"" optional:"" help:"The command to explain."`
}

func (c *helpCmd) Run(k *kong.Context) error {
	about, err := kong.Trace(k.Kong, c.Command)
	if err != nil {
		return err
	}
	if about.Error != nil {
		return errors.New(`there is no such command (see "feed help")`)
	}
	return about.PrintUsage(false)
}

type versionCmd struct{}

func (versionCmd) Run(a *app) error {
	a.stdout.line(version())
	return nil
}

// version names the release or the commit that the program was built from.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return "feed " + info.Main.Version
	}
	return "feed (devel)"
}
