package sanitize_test

import (
	"cmp"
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
	`<a href="#elsewhere">a</a>`,
	`<pre><code class="language-c++">a</code></pre><div class="footnotes">b</div>`,
	`<img src="data:image/png;base64,iVBORw0K" referrerpolicy="no-referrer">`,
	`<a href="MAILTO:a@b.example" rel="nofollow">a</a><a href="../a:b?c=d:e&amp;f" rel="nofollow">b</a>`,
	"<pre>\n\ta\n</pre>",
}

// changed pairs HTML with what becomes of it.
var changed = []struct{ in, want string }{
	// Active content.
	{`a<script>alert(1)</script><STYLE>*{}</STYLE><iframe srcdoc="x">b</iframe>c`, `ac`},
	{`<P onclick="x()" STYLE="a:b" class="c" Title=d title=e>a`, `<p title="d">a</p>`},
	{`<base href="//x"><meta http-equiv=refresh><link rel=x><embed src=javascript:x>a`, `a`},
	{`<form action="//x"><input name=a><button formaction=x>Go</button></form>`, `<div></div>`},
	{`<object data="data:,">No plug-in</object><select><option>a</select>`, `No plug-in`},
	{`<svg onload=x()><svg/><a href="//x"><text>a</text></a></svg>b<svg><p>c`, `b<p>c</p>`},
	{`<template><p>a</template><p>b<noscript><p>c</p></noscript>d`, `<p>bd</p>`},
	{`<!-- a --><!--><?php b ?><![CDATA[c]]><!DOCTYPE d>e`, `e`},
	{`<![CDATA[<b>Cold</b> water<script>x</script>]]>`, `<b>Cold</b> water`},
	{`<textarea><img src=x onerror=y></textarea>`, `&lt;img src=x onerror=y>`},
	{`<<x>script>a<<!---->/script>`, `&lt;script>a&lt;/script>`},
	{
		`<video src=a.mp4 autoplay loop poster="javascript:x"><source src="data:,">`,
		`<video src="a.mp4" controls=""></video>`,
	},

	// Embeds.
	{`a<iframe src="//v.example/1?a&amp;b">b</iframe>c`, `a ` + link("//v.example/1?a&amp;b", "") + ` c`},
	{`<iframe src=about:blank data-src=/v title="<Rye>"></iframe>`, ` ` + link("/v", "&lt;Rye&gt;") + ` `},
	{`<p><object data=/v><p>No plug-in</p><embed src=/v></object>a`, `<p> ` + link("/v", "") + ` a</p>`},
	{`<object><param name=a><embed src=/v></object>`, ` ` + link("/v", "") + ` `},
	{`<iframe src=/t width=0></iframe><iframe src=/t style="display:none"></iframe>a`, `a`},

	// What is hidden.
	{`a<span hidden>b<span>c</span></span><x-y style="DISPLAY: none !important">d</x-y>e`, `ae`},
	{`<p>a<b style="visibility:hidden">b</p>c<img hidden src=x><i hidden/>d`, `<p>a</p>cd`},
	{`<ul><li hidden>a<li style="display:none;display:block">b</ul>`, `<ul><li>b</li></ul>`},
	{`<p hidden=until-found>a <span aria-hidden="true">🎉</span>`, `<p>a <span>🎉</span></p>`},
	{`<svg class=ln><text>a</text></svg><template style="user-select:none">b</template>`, ``},

	// Permalinks, buttons and line numbers.
	{`<h2>Rye<a href="#rye" aria-hidden="true">#</a></h2>`, `<h2>Rye</h2>`},
	{`<h2><a href="#r"><b aria-hidden="true">#</b></a>Rye</h2>`, `<h2><a href="#r"></a>Rye</h2>`},
	{
		`<a href=#r>a</a><h2><a id=r href=#r aria-hidden=true>link</a>Rye</h2>`,
		`<a href="#user-content-r">a</a><h2><span id="user-content-r"></span>Rye</h2>`,
	},
	{`<h2><a href=#r aria-hidden=true>Rye</a></h2>`, `<h2>Rye</h2>`},
	{`<h3><button>Why &lt;</button></h3><h4>`, `<h3>Why &lt;</h3><h4></h4>`},
	{`<a href="#fnref1" aria-hidden="true">↩</a>`, `<a href="#fnref1">↩</a>`},
	{`<pre>a<button><img src=i><b>Copy</b></button></pre>`, `<pre>a</pre>`},
	{`<button><img src=a></button><a href=#a><button>b</button></a>`, `<span><img src="a"></span><a href="#a">b</a>`},
	{`<pre><span style="-webkit-user-select:none"> 1</span>a`, `<pre>a</pre>`},
	{`<pre><span class="ln"><a href="#L2">2</a></span>b`, `<pre>b</pre>`},
	{`<p style="user-select:none">1 loaf</p><a class=ln>+</a>`, `<p>1 loaf</p><span>+</span>`},

	// Formulas.
	{`<span><math><mi>x</mi></math></span><span aria-hidden="true">x</span>`, `<span><math><mi>x</mi></math></span>`},
	{`<math></math><span><span aria-hidden="true">x</span></span>`, `<math></math><span><span>x</span></span>`},
	{`<span style="display:none"><math></math></span><img src=x aria-hidden=true>`, `<img src="x">`},

	// Task lists and emoji.
	{`<li><input type=checkbox disabled checked> a<li><input type=CHECKBOX> b`, `<ul><li>☑ a</li><li>☐ b</li></ul>`},
	{`<input type=checkbox class=margin-toggle><input type=radio checked>`, ``},
	{`<img src=a class=wp-smiley alt=🙂><img src=b style="height: 1.2em" alt=👩‍👩‍👧>`, `🙂👩‍👩‍👧`},
	{`<img src=a class=photo style="height:400px" alt=🍞>`, `<img src="a" alt="🍞">`},

	// Pictures in noscript.
	{`<noscript>Turn on scripts<img src=a onerror=b></noscript>`, `<img src="a">`},
	{`<img src="data:image/gif;base64,R0"> <noscript><img src=a></noscript>`, `<img src="a">`},
	{`<img src=blurred data-src=a><noscript><img src=a></noscript>`, `<img src="a">`},
	{`<img data-src=a><noscript><img src=b></noscript>`, `<img src="a"><img src="b">`},
	{`<h2>Rye<a class="headerlink" href="#rye">¶</a></h2>`, `<h2>Rye</h2>`},
	{`<noscript><img src=a></noscript><img data-src=a>`, `<img src="a">`},
	{`<img data-src=a style="display:none"><noscript><img src=a></noscript>`, `<img src="a">`},
	{`<a href=a><img src=b><noscript><img src=a></noscript></a>`, link("a", `<img src="b"><img src="a">`)},
	{`<iframe data-lazy-src=/v></iframe><noscript><iframe src=/v></iframe></noscript>`, ` ` + link("/v", "") + ` `},
	{`<noscript><img src=t width=1 height=1></noscript>`, ``},

	// Attributes that readers use.
	{`<code class="hljs language-go">a</code><a class="btn">b</a>`, `<code class="language-go">a</code>b`},
	{
		`<td align=left style="text-align: Right"><td style="text-align:x">`,
		`<table><tbody><tr><td align="right"></td><td></td></tr></tbody></table>`,
	},
	{`<img src=a referrerpolicy=unsafe-url>`, `<img src="a">`},

	// URLs.
	{`<a href="data:image/png;base64,AA">a</a><img src="data:image/png+x,"><img src="data:text/html,">`, `a`},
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

// link returns a sanitized link. Its text is its URL, if none is given.
func link(url, text string) string {
	return `<a href="` + url + `" rel="nofollow">` + cmp.Or(text, url) + `</a>`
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
		"line numbers": strings.Repeat("<b class=ln>", 99) + fill("a <i></i>"),
		"controls":     "<h2>" + fill("<button>a</button><br>"),
		"embeds":       fill("<embed src=a>"),
		"noscript":     fill("<img alt> <noscript><img src=a></noscript>"),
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
