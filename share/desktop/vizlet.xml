<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-vtk">
    <comment>VTK legacy data</comment>
    <icon name="vizlet"/>
    <glob pattern="*.vtk"/>
  </mime-type>
  <mime-type type="application/x-vtk-xml">
    <comment>VTK XML data</comment>
    <icon name="vizlet"/>
    <glob pattern="*.vtu"/>
    <glob pattern="*.vtp"/>
    <glob pattern="*.vti"/>
    <glob pattern="*.vtr"/>
    <glob pattern="*.vts"/>
    <glob pattern="*.pvtu"/>
    <glob pattern="*.pvtp"/>
    <glob pattern="*.pvti"/>
    <glob pattern="*.pvtr"/>
    <glob pattern="*.pvts"/>
    <glob pattern="*.vtm"/>
    <glob pattern="*.vtpc"/>
    <glob pattern="*.vtpd"/>
    <glob pattern="*.pvd"/>
    <glob pattern="*.vthb"/>
  </mime-type>
  <mime-type type="application/x-vizlet-results">
    <comment>Simulation results</comment>
    <icon name="vizlet"/>
    <glob pattern="*.series"/>
    <glob pattern="*.foam"/>
    <glob pattern="*.exo"/>
    <glob pattern="*.ex2"/>
    <glob pattern="*.cgns"/>
    <glob pattern="*.xdmf"/>
    <glob pattern="*.xmf"/>
    <glob pattern="*.frd"/>
    <glob pattern="*.msh"/>
  </mime-type>
  <mime-type type="application/x-vtkhdf">
    <comment>VTKHDF data</comment>
    <icon name="vizlet"/>
    <glob pattern="*.vtkhdf"/>
  </mime-type>
  <mime-type type="application/x-ply">
    <comment>PLY mesh</comment>
    <icon name="vizlet"/>
    <glob pattern="*.ply"/>
  </mime-type>
</mime-info>
