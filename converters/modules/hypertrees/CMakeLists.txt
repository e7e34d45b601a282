vizlet_add_format_module(hypertrees LIBRARIES vizlet_converters VTK::CommonDataModel VTK::IOXML)
