name: frontmatter-decoder
description: Check the frontmatter of skill, command and agent files, or gate a change to their authority.

inputs:
  command:
    description: check or gate.
    default: check
  base:
    description: The commit to compare with. check fails only on what is new since then, or on everything if this is empty.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  preset:
    description: The hosts to look for, as --preset.
  working-directory:
    description: The folder to run in, within a git checkout.
    default: .
  paths:
    description: For check. Files, folders or globs, one on each line.
  baseline:
    description: For check. A baseline file, which takes the place of base.
  strict:
    description: For check. If true, warnings fail too.
    default: "false"
  head:
    description: For gate. The commit to judge, which need not be checked out.
    default: ${{ github.event.pull_request.head.sha || github.sha }}

outputs:
  verdict:
    description: The gate's, which is pass, review or block. It is empty if the gate could not run.
    value: ${{ steps.run.outputs.verdict }}

runs:
  using: composite
  steps:
    # Here no package.json, .npmrc or node_modules of the repository under review has a say.
    - name: Build frontmatter-decoder
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH" || exit
        # An earlier step of this job may have built it.
        if [[ -f dist/cli/main.cjs ]]; then exit; fi
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        node build.mjs

    - name: Run frontmatter-decoder
      id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # An input that stood in the script's text would be run as code.
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_PRESET: ${{ inputs.preset }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_HEAD: ${{ inputs.head }}
      run: |
        refuse() {
          echo "::error::$1"
          exit 2
        }

        tool() {
          node "$GITHUB_ACTION_PATH/dist/cli/main.cjs" "$INPUT_COMMAND" ${INPUT_PRESET:+"--preset=$INPUT_PRESET"} "$@"
        }

        # A checkout holds one commit by default. A name, unlike an ID, is left for the workflow to fetch.
        fetch_commit() {
          if [[ $1 =~ ^[0-9a-f]{40,64}$ ]] && ! git cat-file -e "$1" 2>/dev/null; then
            git fetch --quiet --no-tags ${is_shallow:+--depth=1} origin "$1"
          fi
        }

        # Writes a baseline of the base commit into this folder, from which a baseline's paths go.
        record_base() {
          fetch_commit "$INPUT_BASE"
          copy=$(mktemp -d "$RUNNER_TEMP/frontmatter-XXXXXX")
          baseline=.${copy##*/}.json
          trap 'rm -rf "$copy" "$baseline"' EXIT
          GIT_INDEX_FILE=$copy/index git read-tree --end-of-options "$INPUT_BASE"
          GIT_INDEX_FILE=$copy/index GIT_LFS_SKIP_SMUDGE=1 git checkout-index --all --prefix="$copy/tree/"
          folder=$copy/tree/$(git rev-parse --show-prefix)
          mkdir -p "$folder"
          (cd "$folder" && tool --ignore-unmatched --baseline="$baseline" --update-baseline) >/dev/null 2>&1 || true
          if [[ -f $folder/$baseline ]]; then
            mv "$folder/$baseline" .
          else
            echo '::notice::The base commit cannot be checked, so old findings count too.'
            baseline=
          fi
        }

        check() {
          local options=(--format=github --ignore-unmatched) paths=() path
          case $INPUT_STRICT in
            true) options+=(--strict) ;;
            false | '') ;;
            *) refuse 'The input "strict" must be true or false.' ;;
          esac
          while read -r path; do
            if [[ $path ]]; then paths+=("$path"); fi
          done <<<"$INPUT_PATHS"
          baseline=$INPUT_BASELINE
          if [[ ! $baseline && $INPUT_BASE ]]; then record_base; fi
          tool "${options[@]}" ${baseline:+"--baseline=$baseline"} -- "${paths[@]}"
        }

        gate() {
          [[ $INPUT_BASE ]] || refuse 'Outside a pull request, the gate needs the input "base".'
          # The merge base may lie anywhere in the history.
          if [[ $is_shallow ]]; then git fetch --quiet --no-tags --unshallow origin; fi
          is_shallow=
          fetch_commit "$INPUT_BASE"
          fetch_commit "$INPUT_HEAD"
          local status=0 verdicts=([0]=pass [1]=block [3]=review)
          tool --format=github --base="$INPUT_BASE" --head="$INPUT_HEAD" || status=$?
          echo "verdict=${verdicts[status]}" >>"$GITHUB_OUTPUT"
          return "$status"
        }

        # Without a checkout there would be no file, and so no finding.
        is_shallow=$(git rev-parse --is-shallow-repository) || refuse 'Run actions/checkout before this step.'
        is_shallow=${is_shallow#false}
        case $INPUT_COMMAND in
          check) check ;;
          gate) gate ;;
          *) refuse 'The input "command" must be check or gate.' ;;
        esac
