# shellcheck shell=bash
_vizlet() {
  mapfile -t COMPREPLY < <("$1" complete "${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
  if [[ ${COMPREPLY[0]:-} == *= ]]; then compopt -o nospace 2>/dev/null; fi
  return 0
}
complete -o default -F _vizlet vizlet
