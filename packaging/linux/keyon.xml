<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-keyon-project">
    <comment>Keyon project</comment>
    <sub-class-of type="text/plain"/>
    <icon name="keyon"/>
    <glob pattern="*.keyon"/>
  </mime-type>
  <mime-type type="application/x-keyon-bank">
    <comment>Keyon bank</comment>
    <icon name="keyon"/>
    <glob pattern="*.kob"/>
  </mime-type>
</mime-info>
