<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en-GB" xmlns:media="http://search.yahoo.com/mrss/" xmlns:recipe="https://example.com/ns/recipe" xmlns:sy="http://purl.org/rss/1.0/modules/syndication/">
  <id>tag:example.com,2024:notes</id>
  <title>Notes &amp; sketches</title>
  <link rel="alternate" type="text/html" href="https://example.com/"/>
  <link rel="self" type="application/atom+xml" href="https://example.com/feed"/>
  <link rel="hub" href="https://hub.example/"/>
  <link rel="next" href="https://example.com/feed?page=2"/>
  <subtitle type="html"><![CDATA[What we are <em>building</em>]]></subtitle>
  <updated>2024-03-09T10:00:00Z</updated>
  <author>
    <name>Ann Example</name>
    <uri>https://example.com/ann</uri>
    <email>ann@example.com</email>
  </author>
  <category term="software"/>
  <rights>© 2024 Example Ltd</rights>
  <generator>Example Press</generator>
  <icon>https://example.com/icon.png</icon>
  <logo>https://example.com/logo.png</logo>
  <sy:updatePeriod>daily</sy:updatePeriod>
  <sy:updateFrequency>16</sy:updateFrequency>
  <recipe:cuisine>Nordic</recipe:cuisine>
  <entry>
    <id>tag:example.com,2024:2</id>
    <title>Rye bread</title>
    <link rel="alternate" type="text/html" href="https://example.com/rye"/>
    <published>2024-03-05T10:00:00Z</published>
    <updated>2024-03-08T10:00:00Z</updated>
    <author>
      <name>Ann Example</name>
      <uri>https://example.com/ann</uri>
      <email>ann@example.com</email>
    </author>
    <author>
      <name>Bob Example</name>
    </author>
    <category term="bread" scheme="https://example.com/tags/" label="Bread"/>
    <category term="rye"/>
    <summary type="html">Flour, water &#x26;amp; time</summary>
    <content type="html"><![CDATA[<p>Start <b>two days</b> ahead.</p>
<img src="https://example.com/loaf.jpg" alt="">]]></content>
    <link rel="replies" type="application/atom+xml" href="https://example.com/rye/comments.xml"/>
    <source>
      <id>tag:bakery.example,2020:feed</id>
      <title>The bakery</title>
      <link rel="alternate" href="https://bakery.example/"/>
      <link rel="self" href="https://bakery.example/feed"/>
    </source>
    <link rel="replies" type="text/html" href="https://example.com/rye#comments"/>
    <link rel="enclosure" type="audio/mpeg" href="https://example.com/rye.mp3" title="Read aloud" length="1234567"/>
    <link rel="enclosure" type="video/mp4" href="https://example.com/rye.mp4" title="Kneading" length="7654321"/>
    <link rel="related" type="text/html" href="https://mill.example/rye" title="The flour"/>
    <media:thumbnail url="https://example.com/loaf.jpg"/>
    <recipe:time unit="h">48</recipe:time>
  </entry>
  <entry>
    <id>https://example.com/hello</id>
    <title>Hello</title>
    <link rel="alternate" type="text/html" href="https://example.com/hello"/>
    <published>2024-03-01T10:00:00Z</published>
    <updated>2024-03-01T10:00:00Z</updated>
    <author>
      <name>Ann Example</name>
      <uri>https://example.com/ann</uri>
      <email>ann@example.com</email>
    </author>
    <content>The first post.</content>
  </entry>
</feed>
