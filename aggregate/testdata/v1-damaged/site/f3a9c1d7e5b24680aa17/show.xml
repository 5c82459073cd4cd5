<rss version="2.0"><channel><title>Show</title><link>https://show.example/</link>
<item><title>Pilot</title><guid>https://show.example/f3a9c1d7e5b24680aa17/1</guid><enclosure url="https://cdn.example/f3a9c1d7e5b24680aa17/1.mp3" type="audio/mpeg" length="1"/></item>
</channel></rss>
