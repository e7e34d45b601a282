vizlet_add_format_module(openfoam LIBRARIES vizlet_format_common ZLIB::ZLIB)
