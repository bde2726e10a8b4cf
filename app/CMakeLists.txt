alignscope_library(cli_figures PRIVATE plots LINK core_experiments PCH_FROM plots SOURCES cli/figures.cpp)

alignscope_program(alignscope-cli
  cli/apply.cpp cli/command_line.cpp cli/console.cpp cli/dictionary.cpp cli/drift.cpp cli/eval.cpp
  cli/evaluation_report.cpp cli/fit.cpp cli/info.cpp cli/inputs.cpp cli/landscape.cpp cli/main.cpp cli/matrix.cpp
  cli/mmd.cpp cli/recipe.cpp cli/reference.cpp cli/reproduce.cpp cli/shell_help.cpp cli/similarity.cpp cli/suggest.cpp
  cli/sweep.cpp cli/translate.cpp)
target_link_libraries(alignscope-cli PRIVATE cli_figures CLI11::CLI11)
target_precompile_headers(alignscope-cli PRIVATE <Eigen/Core> <filesystem> <nlohmann/json.hpp>)

# All of the window but main(), so that tests can drive it.
alignscope_library(gui MOC PCH_FROM widgets LINK widgets SOURCES
  gui/align_page.cpp gui/cloud_pane.cpp gui/content_hash.cpp gui/corrector.cpp gui/drift_card.cpp
  gui/experiments_page.cpp gui/export_menu.cpp gui/exporter.cpp gui/follower.cpp gui/inspector.cpp gui/keeper.cpp
  gui/launch.cpp gui/main_window.cpp gui/picture_card.cpp gui/previewer.cpp gui/recent_workspaces.cpp
  gui/run_controls.cpp gui/run_feed.cpp gui/run_sheet.cpp gui/run_shelf.cpp gui/session.cpp gui/toy_lab.cpp
  gui/toy_page.cpp gui/trainer.cpp gui/worker.cpp gui/workspace_opener.cpp)

alignscope_program(alignscope gui/main.cpp)
target_link_libraries(alignscope PRIVATE gui)

set_source_files_properties(cli/command_line.cpp gui/launch.cpp PROPERTIES
  COMPILE_DEFINITIONS ALIGNSCOPE_VERSION="${PROJECT_VERSION}")
