<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns="http://purl.org/rss/1.0/" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <channel rdf:about="https://example.com/">
    <title>Notes</title>
    <link>https://example.com/</link>
    <description>Notes</description>
    <items>
      <rdf:Seq>
        <rdf:li rdf:resource="https://example.com/hello"/>
      </rdf:Seq>
    </items>
  </channel>
  <item rdf:about="https://example.com/hello">
    <title>Hello</title>
    <link>https://example.com/hello</link>
  </item>
</rdf:RDF>
