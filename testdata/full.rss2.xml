<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:media="http://search.yahoo.com/mrss/" xmlns:recipe="https://example.com/ns/recipe" xmlns:wfw="http://wellformedweb.org/CommentAPI/">
  <channel>
    <title>Notes &#x26; sketches</title>
    <link>https://example.com/</link>
    <description>What we are building</description>
    <language>en-GB</language>
    <copyright>© 2024 Example Ltd</copyright>
    <managingEditor>ann@example.com (Ann Example)</managingEditor>
    <webMaster>ops@example.com (Operations)</webMaster>
    <pubDate>Fri, 01 Mar 2024 10:00:00 +0000</pubDate>
    <lastBuildDate>Sat, 09 Mar 2024 10:00:00 +0000</lastBuildDate>
    <category>software</category>
    <generator>Example Press</generator>
    <ttl>90</ttl>
    <image>
      <url>https://example.com/logo.png</url>
      <title>Notes &#x26; sketches</title>
      <link>https://example.com/</link>
    </image>
    <dc:identifier>tag:example.com,2024:notes</dc:identifier>
    <atom:icon>https://example.com/icon.png</atom:icon>
    <atom:link rel="self" type="application/rss+xml" href="https://example.com/feed"/>
    <atom:link rel="hub" href="https://hub.example/"/>
    <atom:link rel="next" href="https://example.com/feed?page=2"/>
    <recipe:cuisine>Nordic</recipe:cuisine>
    <item>
      <title>Rye bread</title>
      <link>https://example.com/rye</link>
      <guid isPermaLink="false">tag:example.com,2024:2</guid>
      <pubDate>Tue, 05 Mar 2024 10:00:00 +0000</pubDate>
      <atom:updated>2024-03-08T10:00:00Z</atom:updated>
      <dc:creator>Ann Example, Bob Example</dc:creator>
      <dc:contributor>Ann Example</dc:contributor>
      <dc:contributor>Bob Example</dc:contributor>
      <category domain="https://example.com/tags/">bread</category>
      <category>rye</category>
      <description><![CDATA[Flour, water &amp; time]]></description>
      <content:encoded><![CDATA[<p>Start <b>two days</b> ahead.</p>
<img src="https://example.com/loaf.jpg" alt="">]]></content:encoded>
      <comments>https://example.com/rye#comments</comments>
      <wfw:commentRss>https://example.com/rye/comments.xml</wfw:commentRss>
      <enclosure url="https://example.com/rye.mp3" length="1234567" type="audio/mpeg"/>
      <media:content url="https://example.com/rye.mp4" type="video/mp4" fileSize="7654321" duration="60">
        <media:title>Kneading</media:title>
      </media:content>
      <media:content url="https://example.com/loaf.jpg" type="image/jpeg" medium="image"/>
      <media:thumbnail url="https://example.com/loaf.jpg"/>
      <source url="https://bakery.example/feed">The bakery</source>
      <atom:link rel="related" type="text/html" href="https://mill.example/rye" title="The flour"/>
      <recipe:time unit="h">48</recipe:time>
    </item>
    <item>
      <title>Hello</title>
      <link>https://example.com/hello</link>
      <guid isPermaLink="true">https://example.com/hello</guid>
      <pubDate>Fri, 01 Mar 2024 10:00:00 +0000</pubDate>
      <author>ann@example.com (Ann Example)</author>
      <description><![CDATA[The first post.]]></description>
    </item>
  </channel>
</rss>
