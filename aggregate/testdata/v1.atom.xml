<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:georss="http://www.georss.org/georss" xmlns:media="http://search.yahoo.com/mrss/">
  <id>https://planet.example/</id>
  <title>Planet</title>
  <link rel="alternate" type="text/html" href="https://planet.example/"/>
  <updated>2024-03-09T10:00:00Z</updated>
  <author>
    <name>Planet</name>
  </author>
  <entry>
    <id>urn:uuid:c4427798-fe37-5faf-a62d-82a696c66888</id>
    <title>Undated</title>
    <published>2024-03-09T10:00:00Z</published>
    <updated>2024-03-09T10:00:00Z</updated>
    <author>
      <name>Ann Example</name>
      <uri>https://example.com/ann</uri>
      <email>ann@example.com</email>
    </author>
    <summary type="html"><![CDATA[<b>Bold</b>]]></summary>
    <content type="html"><![CDATA[<b>Bold</b>]]></content>
    <source>
      <id>tag:example.com,2024:notes</id>
      <title>Notes &amp; sketches</title>
      <updated>2024-03-09T10:00:00Z</updated>
      <link rel="alternate" href="https://example.com/"/>
      <link rel="self" href="http://127.0.0.1:18099/feed"/>
    </source>
    <georss:point>45.5 -71.9</georss:point>
  </entry>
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
      <id>tag:example.com,2024:notes</id>
      <title>Notes &amp; sketches</title>
      <updated>2024-03-08T10:00:00Z</updated>
      <link rel="alternate" href="https://example.com/"/>
      <link rel="self" href="http://127.0.0.1:18099/feed"/>
    </source>
    <link rel="replies" type="text/html" href="https://example.com/rye#comments"/>
    <link rel="enclosure" type="audio/mpeg" href="https://example.com/rye.mp3" title="Read aloud" length="1234567"/>
    <link rel="enclosure" type="video/mp4" href="https://example.com/rye.mp4" title="Kneading" length="7654321"/>
    <link rel="related" type="text/html" href="https://mill.example/rye" title="The flour"/>
    <link rel="via" href="https://bakery.example/feed" title="The bakery"/>
    <media:thumbnail url="https://example.com/loaf.jpg"/>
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
    <source>
      <id>tag:example.com,2024:notes</id>
      <title>Notes &amp; sketches</title>
      <updated>2024-03-01T10:00:00Z</updated>
      <link rel="alternate" href="https://example.com/"/>
      <link rel="self" href="http://127.0.0.1:18099/feed"/>
    </source>
  </entry>
</feed>
