# The factsite plugin adds every page that comes from the database. See docs/publishing.md.
site_name: factsite
docs_dir: templates/pages
theme:
  name: material
plugins:
  - factsite
