<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns="http://purl.org/rss/1.0/" xmlns:admin="http://webns.net/mvcb/" xmlns:at="http://purl.org/atompub/tombstones/1.0" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:feed="https://github.com/feed/feed#" xmlns:fh="http://purl.org/syndication/history/1.0" xmlns:georss="http://www.georss.org/georss" xmlns:media="http://search.yahoo.com/mrss/" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:slash="http://purl.org/rss/1.0/modules/slash/" xmlns:sy="http://purl.org/rss/1.0/modules/syndication/" xmlns:taxo="http://purl.org/rss/1.0/modules/taxonomy/" xmlns:thr="http://purl.org/syndication/thread/1.0" xmlns:yt="http://www.youtube.com/xml/schemas/2015">
  <channel rdf:about="https://example.com/feed">
    <title>Notes</title>
    <link>https://example.com/</link>
    <description>What we are building</description>
    <dc:creator>Ann Example</dc:creator>
    <dc:date>2024-03-05T10:00:00Z</dc:date>
    <items>
      <rdf:Seq>
        <rdf:li rdf:resource="tag:example.com,2024:2"/>
      </rdf:Seq>
    </items>
    <admin:generatorAgent rdf:resource="https://example.com/press"/>
    <admin:errorReportsTo rdf:resource="mailto:ops@example.com"/>
    <fh:complete/>
    <sy:updatePeriod>weekly</sy:updatePeriod>
    <sy:updateFrequency>2</sy:updateFrequency>
    <sy:updateBase>2024-03-01T10:00:00Z</sy:updateBase>
    <feed:xml rdf:parseType="Literal">
      <atom:link rel="self" type="application/rdf+xml" href="https://example.com/feed"/>
      <at:deleted-entry ref="tag:example.com,2024:0" when="2024-03-02T10:00:00Z"/>
      <at:deleted-entry ref="tag:example.com,2024:1" when="2024-03-03T10:00:00Z">
        <at:by>
          <atom:name>Ann Example</atom:name>
          <atom:uri>https://example.com/ann</atom:uri>
          <atom:email>ann@example.com</atom:email>
        </at:by>
        <at:comment>Posted twice</at:comment>
      </at:deleted-entry>
    </feed:xml>
  </channel>
  <item rdf:about="tag:example.com,2024:2">
    <title>Rye</title>
    <link>https://example.com/posts/rye</link>
    <description><![CDATA[Bread]]></description>
    <dc:title>Rye &amp; caraway</dc:title>
    <dc:creator>Ann Example</dc:creator>
    <dc:creator>Bob Example</dc:creator>
    <dc:subject>bread</dc:subject>
    <dc:description>A recipe</dc:description>
    <dc:publisher>Example Ltd</dc:publisher>
    <dc:contributor>Cy Example</dc:contributor>
    <dc:date>2024-03-05T10:00:00Z</dc:date>
    <dc:type>Text</dc:type>
    <dc:format>text/html</dc:format>
    <dc:identifier>doi:10.1000/182</dc:identifier>
    <dc:source>https://example.com/book</dc:source>
    <dc:language>en-GB</dc:language>
    <dc:relation>https://example.com/wheat</dc:relation>
    <dc:coverage>Sweden</dc:coverage>
    <dc:rights>CC BY 4.0</dc:rights>
    <georss:point>59.33 0.0000001</georss:point>
    <georss:featurename>The bakery</georss:featurename>
    <georss:elev>0</georss:elev>
    <georss:radius>50</georss:radius>
    <media:keywords>rye, sour dough</media:keywords>
    <media:copyright>2024 Example Ltd</media:copyright>
    <media:rating>nonadult</media:rating>
    <slash:section>recipes</slash:section>
    <slash:department>slow-food</slash:department>
    <slash:comments>0</slash:comments>
    <slash:hit_parade>3,2,0</slash:hit_parade>
    <taxo:topics>
      <rdf:Bag>
        <rdf:li rdf:resource="https://example.com/topics/bread"/>
        <rdf:li rdf:resource="https://example.com/topics/rye"/>
      </rdf:Bag>
    </taxo:topics>
    <thr:total>3</thr:total>
    <yt:videoId>abc</yt:videoId>
    <yt:channelId>UCabc</yt:channelId>
    <yt:playlistId>PLabc</yt:playlistId>
    <feed:xml rdf:parseType="Literal">
      <media:group>
        <media:content url="https://example.com/rye.mp4" type="video/mp4" medium="video" fileSize="7654321" duration="60" width="1280" height="720" bitrate="1020" framerate="25" samplingrate="44.1" channels="2" lang="en" expression="full" isDefault="true"/>
        <media:content type="video/webm">
          <media:player url="https://example.com/play/rye" width="640" height="360"/>
        </media:content>
        <media:title>Kneading</media:title>
        <media:description type="html">&lt;p&gt;By &lt;b&gt;hand&lt;/b&gt;&lt;/p&gt;</media:description>
        <media:thumbnail url="https://example.com/rye.jpg" width="480" height="360"/>
      </media:group>
      <media:content url="https://example.com/loaf.jpg" medium="image">
        <media:description>Crumb &amp; crust</media:description>
        <media:credit role="photographer" scheme="urn:ebu">Bob Example</media:credit>
      </media:content>
      <media:category scheme="https://example.com/topics" label="Bread">food/bread</media:category>
      <media:rating scheme="urn:mpaa">pg</media:rating>
      <media:restriction relationship="allow" type="country">se no</media:restriction>
      <media:subTitle type="text/vtt" lang="en" href="https://example.com/rye.vtt"/>
      <media:community>
        <media:starRating count="20" average="4.5" min="1" max="5"/>
        <media:statistics views="300" favorites="0"/>
      </media:community>
      <thr:in-reply-to ref="tag:example.org,2024:9" href="https://example.org/9" type="text/html" source="https://example.org/feed"/>
      <atom:link rel="replies" type="application/atom+xml" href="https://example.com/rye/comments" title="Comments" thr:count="3" thr:updated="2024-03-06T10:00:00Z"/>
    </feed:xml>
  </item>
</rdf:RDF>
