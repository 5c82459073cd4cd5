<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>Notes</title>
    <link>https://example.com/</link>
    <description>Notes</description>
    <item>
      <title>Hello</title>
      <link>https://example.com/hello</link>
      <guid isPermaLink="true">https://example.com/hello</guid>
    </item>
  </channel>
</rss>
