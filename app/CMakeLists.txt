set(release_optimisation -O1)

# CLI11 is slow to compile, so the file that includes it is no part of its folder's unit.
alignscope_library(app_common FILES common/flag_parser.cpp FOLDERS common LINK core PRIVATE CLI11::CLI11)

# Only this file of the command line needs Qt's headers, and only the next CLI11's.
alignscope_library(cli_figures FILES cli/figures.cpp LINK core PRIVATE plots)
alignscope_program(alignscope-cli)
alignscope_files(alignscope-cli cli/command_line.cpp)
alignscope_sources(alignscope-cli cli)
target_link_libraries(alignscope-cli PRIVATE app_common cli_figures CLI11::CLI11)

alignscope_program(alignscope)
alignscope_files(alignscope gui/main.cpp)
target_link_libraries(alignscope PRIVATE gui)
target_precompile_headers(alignscope REUSE_FROM widgets)

# All of the window but main(), so that tests can drive it.
alignscope_library(gui MOC FOLDERS gui PCH_FROM widgets LINK app_common widgets)

# The Help menu looks for the manual where it is installed, in ../share from the program's own folder.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc/alignscope)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/share/doc/alignscope/docs SYMBOLIC)

target_include_directories(app_common PUBLIC ${PROJECT_BINARY_DIR}/generated)
