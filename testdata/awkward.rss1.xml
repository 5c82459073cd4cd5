<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns="http://purl.org/rss/1.0/" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:enc="http://purl.oclc.org/net/rss_2.0/enc#" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <channel rdf:about="https://xn--bcher-kva.example/blog/">
    <title>Q&#x26;A &#x3C;live&#x3E;</title>
    <link>https://xn--bcher-kva.example/blog/</link>
    <description>Q&#x26;amp;A &#x26;lt;live&#x26;gt;</description>
    <dc:language>de-AT</dc:language>
    <dc:date>2024-03-07T10:00:00Z</dc:date>
    <image rdf:resource="https://xn--bcher-kva.example/blog/logo.png"/>
    <items>
      <rdf:Seq>
        <rdf:li rdf:resource="urn:uuid:089f4e65-0037-5936-ae66-4bf4594acbb3"/>
        <rdf:li rdf:resource="urn:uuid:cc731c31-7ddb-5791-b54f-14d2de472f47"/>
        <rdf:li rdf:resource="urn:uuid:d2ccf972-aa37-5982-9d01-977208903e3c"/>
        <rdf:li rdf:resource="urn:uuid:5a8f8685-8fb2-55be-bb9f-9bf7589e6b56"/>
        <rdf:li rdf:resource="https://xn--bcher-kva.example/blog/?p=6"/>
      </rdf:Seq>
    </items>
  </channel>
  <image rdf:about="https://xn--bcher-kva.example/blog/logo.png">
    <url>https://xn--bcher-kva.example/blog/logo.png</url>
    <title>Q&#x26;A &#x3C;live&#x3E;</title>
    <link>https://xn--bcher-kva.example/blog/</link>
  </image>
  <item rdf:about="urn:uuid:089f4e65-0037-5936-ae66-4bf4594acbb3">
    <title>Use &#x3C;div&#x3E; &#x26; Vec&#x3C;T&#x3E; ]]&#x3E;</title>
    <link>https://xn--bcher-kva.example/p/caf%C3%A9%2010?a=1&amp;b=100%25</link>
    <description><![CDATA[a &lt;b&gt; is not bold]]></description>
    <content:encoded>&lt;p&gt;x[y[0]]&gt; 1&#xD;
nul caf� &lt;a href="https://xn--bcher-kva.example/4?a=1&amp;amp;b=2"&gt;prev&lt;/a&gt;&lt;img srcset='https://xn--bcher-kva.example/p/a.png 1x, https://xn--bcher-kva.example/b.png 2x' src="https://xn--bcher-kva.example/p/a.png"&gt;&lt;/p&gt;</content:encoded>
    <dc:date>2024-03-07T10:00:00Z</dc:date>
    <dc:creator>bob@example.com</dc:creator>
  </item>
  <item rdf:about="urn:uuid:cc731c31-7ddb-5791-b54f-14d2de472f47">
    <title>A note with no title, link or date</title>
    <link>https://xn--bcher-kva.example/blog/#urn:uuid:cc731c31-7ddb-5791-b54f-14d2de472f47</link>
    <content:encoded><![CDATA[<p>A note with no title, link or date</p>]]></content:encoded>
  </item>
  <item rdf:about="urn:uuid:d2ccf972-aa37-5982-9d01-977208903e3c">
    <title>Episode 2</title>
    <link>https://xn--bcher-kva.example/show</link>
    <dc:date>2024-03-04T10:00:00Z</dc:date>
    <enc:enclosure rdf:resource="https://xn--bcher-kva.example/2.MP3?dl=1" enc:type="audio/mpeg" enc:length="0"/>
  </item>
  <item rdf:about="urn:uuid:5a8f8685-8fb2-55be-bb9f-9bf7589e6b56">
    <title>Episode 1</title>
    <link>https://xn--bcher-kva.example/show</link>
    <dc:date>2024-03-03T10:00:00Z</dc:date>
    <dc:subject>R&#x26;D</dc:subject>
  </item>
  <item rdf:about="https://xn--bcher-kva.example/blog/?p=6">
    <title>https://xn--bcher-kva.example/blog/?p=6</title>
    <link>https://xn--bcher-kva.example/blog/?p=6</link>
    <dc:date>2024-03-02T10:00:00Z</dc:date>
  </item>
</rdf:RDF>
