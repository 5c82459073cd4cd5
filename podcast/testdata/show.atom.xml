<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:podcast="https://podcastindex.org/namespace/1.0" xmlns:psc="http://podlove.org/simple-chapters">
  <id>https://example.com/</id>
  <title>Bread Talk</title>
  <link rel="alternate" type="text/html" href="https://example.com/"/>
  <link rel="self" type="application/atom+xml" href="https://example.com/podcast.xml"/>
  <subtitle>Two bakers and an oven</subtitle>
  <updated>2024-03-03T10:00:00Z</updated>
  <author>
    <name>Bread Talk</name>
  </author>
  <itunes:image href="https://example.com/cover.png"/>
  <itunes:category text="Arts">
    <itunes:category text="Food"/>
  </itunes:category>
  <itunes:category text="Kids &amp; Family"/>
  <itunes:explicit>true</itunes:explicit>
  <itunes:author>Example Bakery</itunes:author>
  <itunes:owner>
    <itunes:name>Ann Example</itunes:name>
    <itunes:email>ann@example.com</itunes:email>
  </itunes:owner>
  <itunes:title>Bread</itunes:title>
  <itunes:subtitle>Flour &amp; water</itunes:subtitle>
  <itunes:summary>All about bread</itunes:summary>
  <itunes:keywords>bread, sour dough</itunes:keywords>
  <itunes:type>serial</itunes:type>
  <itunes:complete>Yes</itunes:complete>
  <itunes:block>Yes</itunes:block>
  <itunes:new-feed-url>https://example.org/podcast.xml</itunes:new-feed-url>
  <itunes:applepodcastsverify>123456</itunes:applepodcastsverify>
  <podcast:guid>9b024349-ccf0-5f69-a609-6b82873eab3c</podcast:guid>
  <podcast:locked owner="ann@example.com">yes</podcast:locked>
  <podcast:medium>podcast</podcast:medium>
  <podcast:block>yes</podcast:block>
  <podcast:block id="amazon">no</podcast:block>
  <podcast:podping usesPodping="true"/>
  <podcast:updateFrequency rrule="FREQ=WEEKLY;BYDAY=MO;COUNT=10" dtstart="2024-03-04T10:00:00Z" complete="true">Ten Mondays</podcast:updateFrequency>
  <podcast:publisher>
    <podcast:remoteItem feedGuid="ebbb753c-8e99-5ad8-94f5-9c98eeae52a2" medium="publisher"/>
  </podcast:publisher>
  <podcast:remoteItem feedGuid="9f5a1a17-4dc6-58a6-85d7-00e162b8f6ec" itemGuid="3" medium="music"/>
  <podcast:trailer url="https://example.com/soon.mp3" pubdate="Fri, 01 Mar 2024 10:00:00 +0000" length="500" type="audio/mpeg" season="1">Soon</podcast:trailer>
  <podcast:podroll>
    <podcast:remoteItem feedGuid="fbcef088-1289-5136-872c-dd9d19819c39" feedUrl="https://example.org/mill" itemGuid="7" medium="podcast" title="The Mill"/>
  </podcast:podroll>
  <podcast:person role="host" group="cast" img="https://example.com/ann.jpg" href="https://example.com/ann">Ann Example</podcast:person>
  <podcast:funding url="https://example.com/give">Buy us flour</podcast:funding>
  <podcast:value type="lightning" method="keysend" suggested="0.00000005">
    <podcast:valueRecipient name="Ann Example" type="node" address="02d5c1" split="99" customKey="696969" customValue="x"/>
    <podcast:valueRecipient type="lnaddress" address="host@example.com" split="1" fee="true"/>
  </podcast:value>
  <podcast:license url="https://example.com/license">cc-by-4.0</podcast:license>
  <podcast:location rel="creator" geo="geo:59.33,18.07" osm="R398021" country="SE">Stockholm</podcast:location>
  <podcast:image href="https://example.com/wide.jpg" alt="A loaf" aspect-ratio="16/9" width="1600" height="900" type="image/jpeg" purpose="social"/>
  <podcast:txt purpose="verify">abc123</podcast:txt>
  <podcast:socialInteract protocol="activitypub" uri="https://example.com/@ann/1" accountId="@ann" accountUrl="https://example.com/@ann" priority="0"/>
  <podcast:socialInteract protocol="atproto" uri="at://did:plc:abc/app.bsky.feed.post/1"/>
  <podcast:liveItem status="live" start="2024-03-09T10:00:00Z" end="2024-03-10T10:00:00Z">
    <title xmlns="">Baking live</title>
    <description xmlns="">&lt;p&gt;Join us&lt;/p&gt;</description>
    <link xmlns="">https://example.com/live</link>
    <guid xmlns="" isPermaLink="false">live-1</guid>
    <author xmlns="">ann@example.com (Ann Example)</author>
    <enclosure xmlns="" url="https://example.com/live.mp3" length="1" type="audio/mpeg"/>
    <podcast:contentLink href="https://example.com/watch">Watch</podcast:contentLink>
  </podcast:liveItem>
  <entry>
    <id>urn:uuid:b2f9d066-fd4f-51c1-b4da-056cac525d4a</id>
    <title>Episode 2</title>
    <link rel="alternate" type="text/html" href="https://example.com/2"/>
    <published>2024-03-03T10:00:00Z</published>
    <updated>2024-03-03T10:00:00Z</updated>
    <summary>On rye</summary>
    <content>On rye</content>
    <link rel="enclosure" type="audio/mpeg" href="https://example.com/2.mp3" length="1000"/>
    <itunes:title>Rye</itunes:title>
    <itunes:season>1</itunes:season>
    <itunes:episode>2</itunes:episode>
    <itunes:episodeType>full</itunes:episodeType>
    <itunes:duration>3723</itunes:duration>
    <itunes:image href="https://example.com/2.jpg"/>
    <itunes:explicit>false</itunes:explicit>
    <itunes:block>Yes</itunes:block>
    <itunes:subtitle>The dark one</itunes:subtitle>
    <itunes:summary>All about rye</itunes:summary>
    <itunes:author>Bob Example</itunes:author>
    <itunes:keywords>rye</itunes:keywords>
    <podcast:season name="Grains">1</podcast:season>
    <podcast:episode display="Ch. 2">2.5</podcast:episode>
    <podcast:chapters url="https://example.com/2.json" type="application/json+chapters"/>
    <podcast:transcript url="https://example.com/2.vtt" type="text/vtt" language="en" rel="captions"/>
    <podcast:soundbite startTime="0" duration="30.5">The crust</podcast:soundbite>
    <podcast:soundbite startTime="100" duration="20"/>
    <podcast:alternateEnclosure type="video/mp4" length="9000" bitrate="511276.52" height="720" lang="en" title="Video" rel="video" codecs="avc1.4d401f" default="true">
      <podcast:source uri="https://example.com/2.mp4"/>
      <podcast:source uri="https://example.com/2.torrent" contentType="application/x-bittorrent"/>
      <podcast:source uri="ipfs://QmdwGqd3"/>
      <podcast:integrity type="sri" value="sha384-ExVq"/>
    </podcast:alternateEnclosure>
    <podcast:contentLink href="https://example.com/2/video"/>
    <podcast:person role="guest">Bob Example</podcast:person>
    <podcast:funding url="https://example.com/give">Buy us flour</podcast:funding>
    <podcast:value type="lightning" method="keysend">
      <podcast:valueRecipient name="Ann Example" type="node" address="02d5c1" split="99" customKey="696969" customValue="x"/>
      <podcast:valueRecipient type="lnaddress" address="host@example.com" split="1" fee="true"/>
      <podcast:valueTimeSplit startTime="0" duration="60" remoteStartTime="1" remotePercentage="95">
        <podcast:remoteItem feedGuid="9f5a1a17-4dc6-58a6-85d7-00e162b8f6ec" itemGuid="3" medium="music"/>
      </podcast:valueTimeSplit>
      <podcast:valueTimeSplit startTime="60" duration="1">
        <podcast:valueRecipient name="Ann Example" type="node" address="02d5c1" split="99" customKey="696969" customValue="x"/>
      </podcast:valueTimeSplit>
    </podcast:value>
    <podcast:license>cc0-1.0</podcast:license>
    <podcast:location>The mill</podcast:location>
    <podcast:image href="https://example.com/wide.jpg" alt="A loaf" aspect-ratio="16/9" width="1600" height="900" type="image/jpeg" purpose="social"/>
    <podcast:txt purpose="verify">abc123</podcast:txt>
    <podcast:socialInteract protocol="disabled"/>
    <psc:chapters version="1.2">
      <psc:chapter start="00:00:00.000" title="Starter"/>
      <psc:chapter start="01:00:01.500" title="Oven" href="https://example.com/oven" image="https://example.com/oven.jpg"/>
    </psc:chapters>
  </entry>
  <entry>
    <id>urn:uuid:2d863c8f-2f36-5dad-b17b-7b36b6f92e52</id>
    <title>Episode 1</title>
    <link rel="alternate" type="text/html" href="https://example.com/1"/>
    <published>2024-03-02T10:00:00Z</published>
    <updated>2024-03-02T10:00:00Z</updated>
    <summary>On rye</summary>
    <content>On rye</content>
    <link rel="enclosure" type="audio/mpeg" href="https://example.com/1.mp3" length="1000"/>
    <itunes:episode>1</itunes:episode>
    <itunes:duration>60</itunes:duration>
    <podcast:episode>1</podcast:episode>
  </entry>
</feed>
