<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://purl.org/atom/ns#" version="0.3" xml:lang="de-AT" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <id>https://xn--bcher-kva.example/blog/</id>
  <title>Q&amp;A &lt;live&gt;</title>
  <link rel="alternate" type="text/html" href="https://xn--bcher-kva.example/blog/"/>
  <link rel="logo" type="image/png" href="https://xn--bcher-kva.example/blog/logo.png"/>
  <modified>2024-03-07T10:00:00Z</modified>
  <author>
    <name>Q&amp;A &lt;live&gt;</name>
  </author>
  <entry>
    <id>urn:uuid:089f4e65-0037-5936-ae66-4bf4594acbb3</id>
    <title>Use &lt;div&gt; &amp; Vec&lt;T&gt; ]]&gt;</title>
    <link rel="alternate" type="text/html" href="https://xn--bcher-kva.example/p/caf%C3%A9%2010?a=1&amp;b=100%25"/>
    <issued>2024-03-07T10:00:00Z</issued>
    <modified>2024-03-07T10:00:00Z</modified>
    <author>
      <name>bob@example.com</name>
      <email>bob@example.com</email>
    </author>
    <summary type="text/html" mode="escaped">a &#x26;lt;b&#x26;gt; is not bold</summary>
    <content type="text/html" mode="escaped">&lt;p&gt;x[y[0]]&gt; 1&#xD;
nul caf� &lt;a href="https://xn--bcher-kva.example/4?a=1&amp;amp;b=2"&gt;prev&lt;/a&gt;&lt;img srcset='https://xn--bcher-kva.example/p/a.png 1x, https://xn--bcher-kva.example/b.png 2x' src="https://xn--bcher-kva.example/p/a.png"&gt;&lt;/p&gt;</content>
  </entry>
  <entry>
    <id>urn:uuid:cc731c31-7ddb-5791-b54f-14d2de472f47</id>
    <title>A note with no title, link or date</title>
    <link rel="alternate" type="text/html" href="https://xn--bcher-kva.example/blog/"/>
    <issued>2024-03-07T10:00:00Z</issued>
    <modified>2024-03-07T10:00:00Z</modified>
    <content type="text/html" mode="escaped"><![CDATA[<p>A note with no title, link or date</p>]]></content>
  </entry>
  <entry>
    <id>urn:uuid:d2ccf972-aa37-5982-9d01-977208903e3c</id>
    <title>Episode 2</title>
    <link rel="alternate" type="text/html" href="https://xn--bcher-kva.example/show"/>
    <issued>2024-03-04T10:00:00Z</issued>
    <modified>2024-03-04T10:00:00Z</modified>
    <link rel="enclosure" type="audio/mpeg" href="https://xn--bcher-kva.example/2.MP3?dl=1"/>
  </entry>
  <entry>
    <id>urn:uuid:5a8f8685-8fb2-55be-bb9f-9bf7589e6b56</id>
    <title>Episode 1</title>
    <link rel="alternate" type="text/html" href="https://xn--bcher-kva.example/show"/>
    <issued>2024-03-03T10:00:00Z</issued>
    <modified>2024-03-03T10:00:00Z</modified>
    <dc:subject>R&#x26;D</dc:subject>
  </entry>
  <entry>
    <id>https://xn--bcher-kva.example/blog/?p=6</id>
    <title>https://xn--bcher-kva.example/blog/?p=6</title>
    <link rel="alternate" type="text/html" href="https://xn--bcher-kva.example/blog/?p=6"/>
    <issued>2024-03-02T10:00:00Z</issued>
    <modified>2024-03-02T10:00:00Z</modified>
  </entry>
</feed>
