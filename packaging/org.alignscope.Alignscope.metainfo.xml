<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.alignscope.Alignscope</id>
  <name>Alignscope</name>
  <summary>Align two embedding spaces, and watch it happen</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Alignscope learns a map between two embedding spaces, such as two languages, two models or two years of a corpus,
      from a handful of pairs or none. It shows the two clouds as they come together, and says whether it worked.
    </p>
  </description>
  <launchable type="desktop-id">alignscope.desktop</launchable>
  <provides>
    <binary>alignscope</binary>
    <binary>alignscope-cli</binary>
    <mediatype>application/x-alignscope-workspace</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
