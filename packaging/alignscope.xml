<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-alignscope-workspace">
    <comment>Alignscope workspace</comment>
    <icon name="alignscope"/>
    <glob pattern="*.alignscope"/>
  </mime-type>
</mime-info>
