"""Usage: read.py feedparser|podcastparser FILE...

Prints a JSON list of what the parser finds in each file. All text is HTML.
"""
import calendar
import html
import json
import sys

# A reader knows the address that it got a feed from. Nothing is requested.
ADDRESS = "https://feeds.example/feed.xml"


def markup(value, detail):
    return from_text(value) if detail and detail.type == "text/plain" else value


def field(node, name):
    return markup(node.get(name, ""), node.get(name + "_detail"))


def from_text(text):
    return html.escape(text).replace("\n", "<br>")


def with_feedparser(file):
    import feedparser

    d = feedparser.parse(file, response_headers={
        "content-location": ADDRESS, "content-type": "application/xml; charset=utf-8"})
    assert not d.bozo, (file.name, d.bozo_exception)
    posts = []
    for e in d.entries:
        date = e.get("published_parsed") or e.get("updated_parsed")
        content = e.get("content", [None])[0]
        pictures = e.get("media_thumbnail", [])
        posts.append({
            "id": e.get("id", ""),
            "title": field(e, "title"),
            "link": e.get("link", ""),
            "body": markup(content.value, content) if content else field(e, "summary"),
            "date": calendar.timegm(date) if date else 0,
            "authors": ", ".join(a.get("name", "") for a in e.get("authors", [])),
            "tags": [t.term for t in e.get("tags", [])],
            "files": [f["href"] for f in e.get("links", []) if f.rel == "enclosure"] +
                     [f["url"] for f in e.get("media_content", [])],
            "image": pictures[0]["url"] if pictures else "",
        })
    return {"title": field(d.feed, "title"), "description": field(d.feed, "subtitle"), "posts": posts}


def with_podcastparser(file):
    import podcastparser

    d = podcastparser.parse(ADDRESS, file)
    posts = [{
        "id": e["guid"],
        "title": from_text(e["title"]),
        "link": e["link"],
        "body": e.get("description_html") or from_text(e["description"]),
        "date": e["published"],
        "files": [f["url"] for f in e["enclosures"]],
        "image": e.get("episode_art_url", ""),
    } for e in d["episodes"]]
    return {"title": from_text(d["title"]), "description": from_text(d.get("description", "")),
            "posts": posts}


read = {"feedparser": with_feedparser, "podcastparser": with_podcastparser}[sys.argv[1]]
feeds = []
for name in sys.argv[2:]:
    with open(name, "rb") as f:
        feeds.append(read(f))
json.dump(feeds, sys.stdout)
