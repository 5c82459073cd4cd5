<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://purl.org/atom/ns#" version="0.3" xml:lang="en-GB" xmlns:admin="http://webns.net/mvcb/" xmlns:ag="http://purl.org/rss/1.0/modules/aggregation/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/" xmlns:media="http://search.yahoo.com/mrss/" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:recipe="https://example.com/ns/recipe" xmlns:sy="http://purl.org/rss/1.0/modules/syndication/" xmlns:wfw="http://wellformedweb.org/CommentAPI/">
  <id>tag:example.com,2024:notes</id>
  <title>Notes &amp; sketches</title>
  <link rel="alternate" type="text/html" href="https://example.com/"/>
  <link rel="self" type="application/atom+xml" href="https://example.com/feed"/>
  <link rel="hub" type="text/html" href="https://hub.example/"/>
  <link rel="next" type="application/atom+xml" href="https://example.com/feed?page=2"/>
  <link rel="icon" type="image/png" href="https://example.com/icon.png"/>
  <link rel="logo" type="image/png" href="https://example.com/logo.png"/>
  <tagline type="text/html" mode="escaped"><![CDATA[What we are <em>building</em>]]></tagline>
  <modified>2024-03-09T10:00:00Z</modified>
  <dcterms:issued>2024-03-01T10:00:00Z</dcterms:issued>
  <author>
    <name>Ann Example</name>
    <url>https://example.com/ann</url>
    <email>ann@example.com</email>
  </author>
  <dc:publisher>Operations</dc:publisher>
  <admin:errorReportsTo rdf:resource="mailto:ops@example.com"/>
  <dc:subject>software</dc:subject>
  <copyright>© 2024 Example Ltd</copyright>
  <generator>Example Press</generator>
  <sy:updatePeriod>daily</sy:updatePeriod>
  <sy:updateFrequency>16</sy:updateFrequency>
  <recipe:cuisine>Nordic</recipe:cuisine>
  <entry>
    <id>tag:example.com,2024:2</id>
    <title>Rye bread</title>
    <link rel="alternate" type="text/html" href="https://example.com/rye"/>
    <issued>2024-03-05T10:00:00Z</issued>
    <modified>2024-03-08T10:00:00Z</modified>
    <author>
      <name>Ann Example</name>
      <url>https://example.com/ann</url>
      <email>ann@example.com</email>
    </author>
    <contributor>
      <name>Bob Example</name>
    </contributor>
    <dc:subject>bread</dc:subject>
    <dc:subject>rye</dc:subject>
    <summary type="text/html" mode="escaped">Flour, water &#x26;amp; time</summary>
    <content type="text/html" mode="escaped"><![CDATA[<p>Start <b>two days</b> ahead.</p>
<img src="https://example.com/loaf.jpg" alt="">]]></content>
    <wfw:commentRss>https://example.com/rye/comments.xml</wfw:commentRss>
    <dc:source>https://bakery.example/feed</dc:source>
    <ag:source>The bakery</ag:source>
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
    <issued>2024-03-01T10:00:00Z</issued>
    <modified>2024-03-01T10:00:00Z</modified>
    <author>
      <name>Ann Example</name>
      <url>https://example.com/ann</url>
      <email>ann@example.com</email>
    </author>
    <content>The first post.</content>
  </entry>
</feed>
