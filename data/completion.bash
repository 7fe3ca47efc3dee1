# shellcheck shell=bash
# Completion for hecscope, hecscope-cli and hecscope-demo. The words come from the programs' own help.

_hecscope_help() {
  LC_ALL=C "$@" --help 2>/dev/null
}

_hecscope_options() {
  _hecscope_help "$@" | sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p'
}

_hecscope_commands() {
  _hecscope_help "$1" | sed -nE '/^Commands:/,/^$/s/^  ([a-z-]+).*/\1/p'
}

# The literal words of a usage line, such as "threads" and "caps" in "[threads|caps] LOG".
_hecscope_keywords() {
  _hecscope_help "$@" | sed -nE '2s/.*\[OPTION[^]]*\]//p' | tr -cs '[:lower:]' '\n'
}

_hecscope() {
  local program=${1/#\~/$HOME} current=$2 previous=$3 words='' files=()
  local command=("$program")

  if [[ $program == *-cli ]] && ((COMP_CWORD > 1)); then
    command+=("${COMP_WORDS[1]}")
  fi

  # What follows "--" is another program and its arguments, as in `record -- ./Main`.
  if [[ " ${COMP_WORDS[*]:1:COMP_CWORD-1} " == *' -- '* ]]; then
    COMPREPLY=()
    return
  fi

  if [[ $current == -* ]]; then
    words=$(_hecscope_options "${command[@]}")
  elif [[ $program == *-demo ]] && ((COMP_CWORD == 1)); then
    words=$("$program" --list 2>/dev/null | cut -d ' ' -f 1)
  elif [[ $program == *-cli ]] && [[ $COMP_CWORD == 1 || $previous == help ]]; then
    words=$(_hecscope_commands "$program")
  elif [[ $program == *-cli ]] && ((COMP_CWORD == 2)); then
    words=$(_hecscope_keywords "${command[@]}")
    mapfile -t files < <(compgen -f -- "$current")
  fi

  # With no reply, the shell completes a file's name.
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  if ((${#COMPREPLY[@]} > 0 && ${#files[@]} > 0)); then
    compopt -o filenames 2>/dev/null
    COMPREPLY+=("${files[@]}")
  fi
}

complete -o default -F _hecscope hecscope hecscope-cli hecscope-demo
