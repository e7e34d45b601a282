vizlet_add_format_module(scans LIBRARIES vizlet_vtk_reading ZLIB::ZLIB)
