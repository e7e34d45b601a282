vizlet_add_test(plugins SOURCES *.cpp DEPENDS vizlet_plugins)
