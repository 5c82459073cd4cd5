<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns="http://purl.org/rss/1.0/" xmlns:admin="http://webns.net/mvcb/" xmlns:ag="http://purl.org/rss/1.0/modules/aggregation/" xmlns:annotate="http://purl.org/rss/1.0/modules/annotate/" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/" xmlns:enc="http://purl.oclc.org/net/rss_2.0/enc#" xmlns:feed="https://github.com/feed/feed#" xmlns:media="http://search.yahoo.com/mrss/" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:recipe="https://example.com/ns/recipe" xmlns:sy="http://purl.org/rss/1.0/modules/syndication/" xmlns:wfw="http://wellformedweb.org/CommentAPI/">
  <channel rdf:about="https://example.com/feed">
    <title>Notes &#x26; sketches</title>
    <link>https://example.com/</link>
    <description>What we are building</description>
    <dc:identifier>tag:example.com,2024:notes</dc:identifier>
    <dc:language>en-GB</dc:language>
    <dc:rights>© 2024 Example Ltd</dc:rights>
    <dc:creator>Ann Example</dc:creator>
    <dc:publisher>Operations</dc:publisher>
    <admin:errorReportsTo rdf:resource="mailto:ops@example.com"/>
    <dc:subject>software</dc:subject>
    <dc:date>2024-03-09T10:00:00Z</dc:date>
    <dcterms:issued>2024-03-01T10:00:00Z</dcterms:issued>
    <atom:generator>Example Press</atom:generator>
    <atom:icon>https://example.com/icon.png</atom:icon>
    <sy:updatePeriod>daily</sy:updatePeriod>
    <sy:updateFrequency>16</sy:updateFrequency>
    <image rdf:resource="https://example.com/logo.png"/>
    <items>
      <rdf:Seq>
        <rdf:li rdf:resource="tag:example.com,2024:2"/>
        <rdf:li rdf:resource="https://example.com/hello"/>
      </rdf:Seq>
    </items>
    <recipe:cuisine>Nordic</recipe:cuisine>
    <feed:xml rdf:parseType="Literal">
      <atom:link rel="self" type="application/rdf+xml" href="https://example.com/feed"/>
      <atom:link rel="hub" href="https://hub.example/"/>
      <atom:link rel="next" href="https://example.com/feed?page=2"/>
    </feed:xml>
  </channel>
  <image rdf:about="https://example.com/logo.png">
    <url>https://example.com/logo.png</url>
    <title>Notes &#x26; sketches</title>
    <link>https://example.com/</link>
  </image>
  <item rdf:about="tag:example.com,2024:2">
    <title>Rye bread</title>
    <link>https://example.com/rye</link>
    <description><![CDATA[Flour, water &amp; time]]></description>
    <content:encoded><![CDATA[<p>Start <b>two days</b> ahead.</p>
<img src="https://example.com/loaf.jpg" alt="">]]></content:encoded>
    <dc:date>2024-03-05T10:00:00Z</dc:date>
    <dcterms:issued>2024-03-05T10:00:00Z</dcterms:issued>
    <dcterms:modified>2024-03-08T10:00:00Z</dcterms:modified>
    <dc:creator>Ann Example, Bob Example</dc:creator>
    <dc:contributor>Ann Example</dc:contributor>
    <dc:contributor>Bob Example</dc:contributor>
    <dc:subject>bread</dc:subject>
    <dc:subject>rye</dc:subject>
    <dc:source>https://bakery.example/feed</dc:source>
    <ag:source>The bakery</ag:source>
    <annotate:reference rdf:resource="https://example.com/rye#comments"/>
    <wfw:commentRss>https://example.com/rye/comments.xml</wfw:commentRss>
    <enc:enclosure rdf:resource="https://example.com/rye.mp3" enc:type="audio/mpeg" enc:length="1234567" dc:title="Read aloud"/>
    <enc:enclosure rdf:resource="https://example.com/rye.mp4" enc:type="video/mp4" enc:length="7654321" dc:title="Kneading"/>
    <feed:xml rdf:parseType="Literal">
      <media:thumbnail url="https://example.com/loaf.jpg"/>
      <atom:link rel="related" type="text/html" href="https://mill.example/rye" title="The flour"/>
      <recipe:time unit="h">48</recipe:time>
    </feed:xml>
  </item>
  <item rdf:about="https://example.com/hello">
    <title>Hello</title>
    <link>https://example.com/hello</link>
    <content:encoded><![CDATA[The first post.]]></content:encoded>
    <dc:date>2024-03-01T10:00:00Z</dc:date>
    <dc:creator>Ann Example</dc:creator>
  </item>
</rdf:RDF>
