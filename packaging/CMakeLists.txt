install(TARGETS alignscope alignscope-cli DESTINATION bin)
if(hdf5_bundled_libraries)
  set_target_properties(alignscope alignscope-cli PROPERTIES INSTALL_RPATH $ORIGIN/../lib/alignscope)
  install(FILES ${hdf5_bundled_libraries} DESTINATION lib/alignscope)
  install(DIRECTORY ${ALIGNSCOPE_HDF5_FOLDER}/licenses/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/alignscope/hdf5)
endif()

set(made ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT alignscope-cli.1.gz alignscope.1.gz alignscope-cli.bash
  COMMAND alignscope-cli reference --format man > alignscope-cli.1
  COMMAND gzip -9nf alignscope-cli.1
  COMMAND gzip -9n < ${CMAKE_CURRENT_SOURCE_DIR}/alignscope.1 > alignscope.1.gz
  COMMAND alignscope-cli reference --format bash > alignscope-cli.bash
  DEPENDS alignscope-cli alignscope.1)
add_custom_target(shell_help ALL DEPENDS alignscope-cli.1.gz)

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES ${made}/alignscope.1.gz ${made}/alignscope-cli.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/alignscope-cli.bash DESTINATION ${data}/bash-completion/completions RENAME alignscope-cli)
install(FILES alignscope.bash DESTINATION ${data}/bash-completion/completions RENAME alignscope)
install(FILES alignscope.desktop DESTINATION ${data}/applications)
install(FILES org.alignscope.Alignscope.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES alignscope.xml DESTINATION ${data}/mime/packages)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/alignscope.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES copyright ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${data}/doc/alignscope)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${data}/doc/alignscope)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME alignscope)
set(CPACK_PACKAGE_CONTACT "The Alignscope project")
set(CPACK_PACKAGE_DESCRIPTION "Alignscope learns a map between two embedding spaces from a handful of pairs
or none, shows it as it trains, and says whether it worked.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads its platforms and its SVG icons at run time, and figures need a typeface.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, qt6-svg-plugins | libqt6svg6 (<< 6.5), fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, libgl1-mesa-dri")
include(CPack)
