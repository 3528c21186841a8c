#!/bin/sh
# Stands in for a compiler while a Makefile runs. The files beside it hold, a word to a line, the
# real compiler, the options to add, and those to add only when a program is linked.
links=yes
previous=
for word; do
    case $word in
    -c | -S | -E | -M | -MM | -r | -shared | -fsyntax-only | --version | -dump* | -print-*) links= ;;
    esac
    # An empty folder, such as obj/, is lost on the way from the student.
    if [ "$previous" = -o ] && [ "${word%/*}" != "$word" ] && [ ! -d "${word%/*}/" ]; then
        mkdir -p -- "${word%/*}"
    fi
    previous=$word
    shift
    case ${GRADER_SETS_WARNINGS:-no}$word in
    yes-w | yes-W[a-z][!,]* | yes-pedantic*) ;;
    *) set -- "$@" "$word" ;;
    esac
done

IFS= read -r compiler <"$0.compiler"
while IFS= read -r word; do set -- "$@" "$word"; done <"$0.always"
if [ "$links" ]; then
    while IFS= read -r word; do set -- "$@" "$word"; done <"$0.linking"
fi
exec "$compiler" "$@"
