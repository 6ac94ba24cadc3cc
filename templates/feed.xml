<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>urn:factsite:findings</id>
  <title>New findings</title>
  <updated>{{ updated }}</updated>
  <author><name>factsite</name></author>
  <link rel="self" href="feed.xml"/>
  <link href="index.html"/>
{% for build, change, pattern in entries %}
  <entry>
    <id>urn:factsite:finding:{{ change.claim_id | urlencode }}:{{ build.id | urlencode }}</id>
    <title>{{ LOOKS[change.after].word }}: {{ change.text | plain | shorten(120) }}</title>
    <updated>{{ build.started_at }}</updated>
    <link href="{{ pattern.url }}#c-{{ change.claim_id }}"/>
    <category term="{{ change.after }}"/>
    <summary>In {{ pattern.overview.name }}: “{{ change.text | plain }}”{% if change.before %} It was {{ LOOKS[change.before].word | lower }} before.{% endif %}</summary>
  </entry>
{% endfor %}
</feed>
