<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <channel>
    <title>Q&#x26;A &#x3C;live&#x3E;</title>
    <link>https://xn--bcher-kva.example/blog/</link>
    <description>Q&#x26;amp;A &#x26;lt;live&#x26;gt;</description>
    <language>de-AT</language>
    <lastBuildDate>Thu, 07 Mar 2024 10:00:00 +0000</lastBuildDate>
    <image>
      <url>https://xn--bcher-kva.example/blog/logo.png</url>
      <title>Q&#x26;A &#x3C;live&#x3E;</title>
      <link>https://xn--bcher-kva.example/blog/</link>
    </image>
    <item>
      <title>Use &#x3C;div&#x3E; &#x26; Vec&#x3C;T&#x3E; ]]&#x3E;</title>
      <link>https://xn--bcher-kva.example/p/caf%C3%A9%2010?a=1&amp;b=100%25</link>
      <guid isPermaLink="false">42</guid>
      <pubDate>Thu, 07 Mar 2024 10:00:00 +0000</pubDate>
      <dc:creator>bob@example.com</dc:creator>
      <description><![CDATA[a &lt;b&gt; is not bold]]></description>
      <content:encoded>&lt;p&gt;x[y[0]]&gt; 1&#xD;
nul caf� &lt;a href="https://xn--bcher-kva.example/4?a=1&amp;amp;b=2"&gt;prev&lt;/a&gt;&lt;img srcset='https://xn--bcher-kva.example/p/a.png 1x, https://xn--bcher-kva.example/b.png 2x' src="https://xn--bcher-kva.example/p/a.png"&gt;&lt;/p&gt;</content:encoded>
    </item>
    <item>
      <guid isPermaLink="false">urn:uuid:cc731c31-7ddb-5791-b54f-14d2de472f47</guid>
      <description><![CDATA[<p>A note with no title, link or date</p>]]></description>
    </item>
    <item>
      <title>Episode 2</title>
      <link>https://xn--bcher-kva.example/show</link>
      <guid isPermaLink="false">urn:uuid:d2ccf972-aa37-5982-9d01-977208903e3c</guid>
      <pubDate>Mon, 04 Mar 2024 10:00:00 +0000</pubDate>
      <enclosure url="https://xn--bcher-kva.example/2.MP3?dl=1" length="0" type="audio/mpeg"/>
    </item>
    <item>
      <title>Episode 1</title>
      <link>https://xn--bcher-kva.example/show</link>
      <guid isPermaLink="false">urn:uuid:5a8f8685-8fb2-55be-bb9f-9bf7589e6b56</guid>
      <pubDate>Sun, 03 Mar 2024 10:00:00 +0000</pubDate>
      <category domain="our tags">R&#x26;D</category>
    </item>
    <item>
      <title>https://xn--bcher-kva.example/blog/?p=6</title>
      <link>https://xn--bcher-kva.example/blog/?p=6</link>
      <guid isPermaLink="true">https://xn--bcher-kva.example/blog/?p=6</guid>
      <pubDate>Sat, 02 Mar 2024 10:00:00 +0000</pubDate>
    </item>
  </channel>
</rss>
