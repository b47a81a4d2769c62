# Script behind paddock_embed: writes OUTPUT, a C file that holds FILES under the name SYMBOL.

set(arrays "")
set(rows "")
set(count 0)
foreach(path ${FILES})
    get_filename_component(name ${path} NAME)
    file(READ ${path} hex HEX)
    string(LENGTH "${hex}" digits)
    math(EXPR size "${digits} / 2")
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static const unsigned char file_${count}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${name}\", (const char *)file_${count}, ${size}},\n")
    math(EXPR count "${count} + 1")
endforeach()

file(WRITE ${OUTPUT}
    "#include \"core/embedded.h\"\n${arrays}"
    "static const EmbeddedFile files[] = {\n${rows}    {0}};\n"
    "const EmbeddedFiles ${SYMBOL} = {files, ${count}};\n")
