<feed xmlns="http://www.w3.org/2005/Atom"><title>Planet</title><id>https://other.example/</id><link href="https://other.example/"/>
<entry><title>Shared</title><link href="https://blog.example/shared"/><id>tag:other.example,2024:9</id><updated>2024-03-04T10:00:00Z</updated></entry>
<entry><title>Second claim</title><link href="https://other.example/second"/><id>tag:example.com,2024:1</id><updated>2024-03-02T10:00:00Z</updated></entry>
</feed>
