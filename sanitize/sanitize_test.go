package sanitize_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed/internal/feedtest"
	"github.com/feed/feed/sanitize"
)

// kept is HTML that must come through unchanged.
var kept = []string{
	``,
	`Fish &amp; chips &mdash; 1 > 0 & so on`,
	`<h2>Rye</h2><p lang="sv" dir="ltr">A <em>dark</em> <kbd>loaf</kbd><br>of bread</p><hr>`,
	`<img src="a.png" alt="Figure 1: Ann's &quot;cat&quot; &amp; 日本" width="10" height="20">`,
	`<img src="/a.jpg" srcset="https://c.example/w_1,ar_16:9/a.jpg 1x,/b.jpg 2.5x, c.jpg" sizes="50vw">`,
	`<picture><source srcset="a.webp" type="image/webp"><img src="a.jpg" alt=""></picture>`,
	`<video src="a.mp4" poster="a.jpg" controls=""><track src="a.vtt" kind="captions"></video>`,
	`<ol start="3" reversed=""><li value="7">a<ul><li>b</li></ul></li></ol>`,
	`<dl><div><dt>a</dt><dd>b</dd></div></dl>`,
	`<table> <caption>a</caption><thead><tr><th colspan="2">b</th></tr></thead></table>`,
	`<ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby>`,
	`<math display="block"><semantics><mfrac><mi>x</mi><mn>2</mn></mfrac>` +
		`<annotation encoding="application/x-tex">x/2</annotation></semantics></math>`,
	`<sup id="fnref:1"><a href="#fn1">1</a></sup><ol><li id="fn1"><a href="#fnref:1">↩</a></li></ol>`,
	`<a href="#elsewhere">a</a><span hidden="">b</span>`,
	`<a href="MAILTO:a@b.example" rel="nofollow">a</a><a href="../a:b?c=d:e&amp;f" rel="nofollow">b</a>`,
	"<pre>\n\ta\n</pre>",
}

// changed pairs HTML with what becomes of it.
var changed = []struct{ in, want string }{
	// Active content.
	{`a<script>alert(1)</script><STYLE>*{}</STYLE><iframe src="//x">b</iframe>c`, `ac`},
	{`<P onclick="x()" STYLE="a:b" class="c" Title=d title=e>a`, `<p title="d">a</p>`},
	{`<base href="//x"><meta http-equiv=refresh><link rel=x><embed src=x>a`, `a`},
	{`<form action="//x"><input name=a><button formaction=x>Go</button></form>`, `<div>Go</div>`},
	{`<object data="x">No plug-in</object><select><option>a</select>`, `No plug-in`},
	{`<svg onload=x()><svg/><a href="//x"><text>a</text></a></svg>b<svg><p>c`, `b<p>c</p>`},
	{`<template><p>a</template><p>b<noscript><p>c</p></noscript>d`, `<p>bd</p>`},
	{`<!-- a --><!--><?php b ?><![CDATA[c]]><!DOCTYPE d>e`, `e`},
	{`<textarea><img src=x onerror=y></textarea>`, `&lt;img src=x onerror=y>`},
	{`<<x>script>a<<!---->/script>`, `&lt;script>a&lt;/script>`},
	{
		`<video src=a.mp4 autoplay loop poster="javascript:x"><source src="data:,">`,
		`<video src="a.mp4" controls=""></video>`,
	},

	// URLs.
	{`<a href="javascript:x">a</a><a href=" JaVa&#9;Script&colon;x">b</a>`, `ab`},
	{"<a href='\x01java\x00script:x'>a</a><a href='&#1;javascript:x'>b</a>", `ab`},
	{`<a href="data:text/html,x">a</a><a href="file:///x">b</a><a href>c</a>`, `abc`},
	{`<img src="data:image/svg+xml,x" alt="a"><img src="mailto:a">`, `<img alt="a">`},
	{`<img srcset="a 1x,javascript:x"><img srcset="a (b, c) ,data:x"><q cite=vbscript:x>`, `<q></q>`},
	{
		`<a href=" https://a.example/?a&copy=1 " target=_top rel=opener>a</a>`,
		`<a href="https://a.example/?a&amp;copy=1" rel="nofollow">a</a>`,
	},
	{
		`<img src="data:image/gif;base64,R0" data-src="/a.jpg"><noscript><img src="/a.jpg"></noscript>`,
		`<img src="/a.jpg">`,
	},
	{`<img data-src="javascript:x">`, ``},

	// IDs.
	{
		`<img name="cookie" id="config"><a name="fn">a</a>`,
		`<img id="user-content-config"><a name="user-content-fn">a</a>`,
	},
	{`<a href="#top">a</a><p id="top">`, `<a href="#user-content-top">a</a><p id="user-content-top"></p>`},
	{`<p id="é"><a href="#%C3%A9">a</a>`, `<p id="user-content-é"><a href="#user-content-%C3%A9">a</a></p>`},

	// Markup that changes its meaning when it is parsed twice.
	{`<math><mtext><table><mglyph><style><img src=x onerror=y>`, `<math><mtext></mtext></math><table></table>`},
	{`<math><mi><b>a</b><mglyph><mo href="javascript:x">b`, `<math><mi>a</mi><mo>b</mo></math>`},
	{
		`<math><annotation-xml encoding="text/html"><img src=x></annotation-xml><mspace/>`,
		`<math><mspace></mspace></math>`,
	},
	{`<noscript><p title="</noscript><img src=x onerror=y>">`, ``},
	{`<b title="</textarea><img src=x onerror=y>">`, `<b title="&lt;/textarea&gt;&lt;img src=x onerror=y&gt;"></b>`},
	{`<mi>a</mi>`, `a`},

	// Balance.
	{`</div></td></p>a<b><i>b</b>c</i></br>`, `a<b><i>b</i></b>c<br>`},
	{`<p>a<p>b<div>c`, `<p>a</p><p>b</p><div>c</div>`},
	{`<h1>a<h2>b</h3>c`, `<h1>a</h1><h2>b</h2>c`},
	{`<a href=#a>a<a href=#b>b`, `<a href="#a">a</a><a href="#b">b</a>`},
	{`<li>a<li>b`, `<ul><li>a</li><li>b</li></ul>`},
	{`<div><table>a</div><td>b`, `<div><table><tbody><tr><td>a</td><td>b</td></tr></tbody></table></div>`},
	{`<header>a</header><font>b</font>`, `<div>a</div>b`},
	{`<p>Read <a href="https://a.example/>`, `<p>Read </p>`},
	{"a\x00\xff<b", "a\uFFFD"},
}

func TestHTML(t *testing.T) {
	for _, s := range kept {
		assert.Equal(t, s, sanitize.HTML(s).HTML())
	}
	for _, c := range changed {
		assert.Equal(t, c.want, sanitize.HTML(c.in).HTML(), c.in)
	}
	assert.True(t, sanitize.HTML("a").IsHTML())
	assert.True(t, sanitize.HTML("<script>a</script>").IsZero())
}

func TestDeepNestingKeepsItsText(t *testing.T) {
	for tags := range strings.FieldsSeq("<b> <div> <ul><li> <table> <b><td> <math> <dl><div><dd> <rt><ruby>") {
		for _, prefix := range []string{"", "<i>", "<i><i>", "<i><i><i>"} {
			s := prefix + strings.Repeat(tags+"a", 600)
			assert.Equal(t, 600, strings.Count(sanitize.HTML(s).Plain(), "a"), tags)
			checkResult(t, s)
		}
	}
}

// hostile returns inputs of about n bytes that are slow or large in a naive sanitizer.
func hostile(n int) map[string]string {
	fill := func(s string) string { return strings.Repeat(s, n/len(s)) }
	return map[string]string{
		"nesting":      fill("<b>"),
		"stray ends":   strings.Repeat("<b>", 200) + fill("</i>"),
		"blocks":       strings.Repeat("<b>", 98) + fill("<hr>"),
		"reopening":    fill("<p><b id=a><i>x"),
		"implied tags": fill("<td></table>"),
		"attributes":   "<a" + fill(" a=&lt") + ">",
		"brackets":     fill("<"),
		"quotes":       "<b title='" + fill(`"`) + "'>",
		"srcset":       `<img srcset="` + fill("a, ") + `">`,
		"comments":     "<!--" + fill("->"),
		"fragments":    fill("<a href=#a id=b>"),
		"dropped":      fill("<svg>a"),
	}
}

func TestHostileInputIsBounded(t *testing.T) {
	const size = 1 << 20
	feedtest.Capped(t, func() {
		for name, s := range hostile(size) {
			assert.Less(t, len(sanitize.HTML(s).HTML()), 7*size, name)
		}
	})
}

func BenchmarkHostile(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(hostile(0))) {
		b.Run(name, func(b *testing.B) {
			feedtest.Growth(b, 100_000, func(size int) func() {
				s := hostile(size)[name]
				return func() { sanitize.HTML(s) }
			})
		})
	}
}
