<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://purl.org/atom/ns#" version="0.3">
  <id>https://example.com/</id>
  <title>Notes</title>
  <link rel="alternate" type="text/html" href="https://example.com/"/>
  <modified>1970-01-01T00:00:00Z</modified>
  <author>
    <name>Notes</name>
  </author>
  <entry>
    <id>https://example.com/hello</id>
    <title>Hello</title>
    <link rel="alternate" type="text/html" href="https://example.com/hello"/>
    <issued>1970-01-01T00:00:00Z</issued>
    <modified>1970-01-01T00:00:00Z</modified>
  </entry>
</feed>
