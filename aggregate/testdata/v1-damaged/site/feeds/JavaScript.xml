<rss version="2.0"><channel><title>Blog</title><link>https://blog.example/</link>
<item><title>Closures in JavaScript</title><link>https://blog.example/JavaScript/closures</link><guid>https://blog.example/JavaScript/closures</guid><pubDate>Tue, 05 Mar 2024 10:00:00 GMT</pubDate><description>JavaScript has them.</description></item>
<item><title>Undated JavaScript</title><link>https://blog.example/JavaScript/undated</link></item>
<item><title>Shared</title><link>https://blog.example/shared</link><guid isPermaLink="false">7</guid><pubDate>Mon, 04 Mar 2024 10:00:00 GMT</pubDate></item>
<item><title>First claim</title><link>https://blog.example/first</link><guid isPermaLink="false">tag:example.com,2024:1</guid><pubDate>Sun, 03 Mar 2024 10:00:00 GMT</pubDate></item>
</channel></rss>
