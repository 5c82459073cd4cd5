<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="de-AT">
  <id>https://xn--bcher-kva.example/blog/</id>
  <title>Q&amp;A &lt;live&gt;</title>
  <link rel="alternate" type="text/html" href="https://xn--bcher-kva.example/blog/"/>
  <updated>2024-03-07T10:00:00Z</updated>
  <author>
    <name>Q&amp;A &lt;live&gt;</name>
  </author>
  <logo>https://xn--bcher-kva.example/blog/logo.png</logo>
  <entry>
    <id>urn:uuid:089f4e65-0037-5936-ae66-4bf4594acbb3</id>
    <title>Use &lt;div&gt; &amp; Vec&lt;T&gt; ]]&gt;</title>
    <link rel="alternate" type="text/html" href="https://xn--bcher-kva.example/p/caf%C3%A9%2010?a=1&amp;b=100%25"/>
    <published>2024-03-07T10:00:00Z</published>
    <updated>2024-03-07T10:00:00Z</updated>
    <author>
      <name>bob@example.com</name>
      <email>bob@example.com</email>
    </author>
    <summary type="html">a &#x26;lt;b&#x26;gt; is not bold</summary>
    <content type="html">&lt;p&gt;x[y[0]]&gt; 1&#xD;
nul caf� &lt;a href="https://xn--bcher-kva.example/4?a=1&amp;amp;b=2"&gt;prev&lt;/a&gt;&lt;img srcset='https://xn--bcher-kva.example/p/a.png 1x, https://xn--bcher-kva.example/b.png 2x' src="https://xn--bcher-kva.example/p/a.png"&gt;&lt;/p&gt;</content>
  </entry>
  <entry>
    <id>urn:uuid:cc731c31-7ddb-5791-b54f-14d2de472f47</id>
    <title>A note with no title, link or date</title>
    <updated>2024-03-07T10:00:00Z</updated>
    <content type="html"><![CDATA[<p>A note with no title, link or date</p>]]></content>
  </entry>
  <entry>
    <id>urn:uuid:d2ccf972-aa37-5982-9d01-977208903e3c</id>
    <title>Episode 2</title>
    <link rel="alternate" type="text/html" href="https://xn--bcher-kva.example/show"/>
    <published>2024-03-04T10:00:00Z</published>
    <updated>2024-03-04T10:00:00Z</updated>
    <link rel="enclosure" type="audio/mpeg" href="https://xn--bcher-kva.example/2.MP3?dl=1"/>
  </entry>
  <entry>
    <id>urn:uuid:5a8f8685-8fb2-55be-bb9f-9bf7589e6b56</id>
    <title>Episode 1</title>
    <link rel="alternate" type="text/html" href="https://xn--bcher-kva.example/show"/>
    <published>2024-03-03T10:00:00Z</published>
    <updated>2024-03-03T10:00:00Z</updated>
    <category term="R&amp;D"/>
  </entry>
  <entry>
    <id>https://xn--bcher-kva.example/blog/?p=6</id>
    <title>https://xn--bcher-kva.example/blog/?p=6</title>
    <link rel="alternate" type="text/html" href="https://xn--bcher-kva.example/blog/?p=6"/>
    <updated>2024-03-02T10:00:00Z</updated>
  </entry>
</feed>
