vizlet_add_format_module(scans LIBRARIES vizlet_format_common ZLIB::ZLIB)
