<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://example.com/</id>
  <title>Notes</title>
  <link rel="alternate" type="text/html" href="https://example.com/"/>
  <updated>1970-01-01T00:00:00Z</updated>
  <author>
    <name>Notes</name>
  </author>
  <entry>
    <id>https://example.com/hello</id>
    <title>Hello</title>
    <link rel="alternate" type="text/html" href="https://example.com/hello"/>
    <updated>1970-01-01T00:00:00Z</updated>
  </entry>
</feed>
