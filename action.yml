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
  token:
    description: For gate. It reads the pull request's reviews. If this is empty, no approval counts.
    default: ${{ github.token }}

outputs:
  verdict:
    description: The gate's, which is pass, review or block. It is empty if the gate could not run.
    value: ${{ steps.run.outputs.verdict }}
  approved-by:
    description: The login whose approval let a review pass, if there is one.
    value: ${{ steps.run.outputs.approved-by }}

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
        INPUT_TOKEN: ${{ inputs.token }}
        PULL_BRANCH: ${{ github.event.pull_request.base.ref }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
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

        # The event's base commit can lag behind the base branch, so the default is replaced with a newer one.
        has_default_base() {
          [[ $PULL_BASE && $INPUT_BASE == "$PULL_BASE" ]]
        }

        # A sparse or filtered checkout lacks the contents of files, and the gate never fetches.
        fetch_contents() {
          local missing
          missing=$(git rev-list --objects --no-walk --missing=print --end-of-options "$@" | sed -n 's/^?//p')
          if [[ $missing ]]; then
            git -c fetch.negotiationAlgorithm=noop fetch --quiet --no-tags --no-filter --stdin origin <<<"$missing"
          fi
        }

        # Writes a baseline of the base commit into this folder, since a baseline's paths start at its own folder.
        record_base() {
          # A pull request is checked out as a merge commit, whose first parent is the base that it really holds.
          local first second
          read -r first second <<<"$(git cat-file commit HEAD | sed -n '1,/^$/s/^parent //p' | tr '\n' ' ')"
          if has_default_base && [[ $second == "$PULL_HEAD" ]]; then INPUT_BASE=$first; fi
          fetch_commit "$INPUT_BASE"
          copy=$(mktemp -d "$RUNNER_TEMP/frontmatter-XXXXXX")
          baseline=.${copy##*/}.json
          GIT_LFS_SKIP_SMUDGE=1 git -c core.hooksPath=/dev/null worktree add --quiet --detach -- "$copy" "$INPUT_BASE"
          trap 'rm -f "$baseline"; git worktree remove --force "$copy"' EXIT
          folder=$copy/$(git rev-parse --show-prefix)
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

        is_approved() {
          [[ $INPUT_TOKEN ]] || return
          local commit approver
          commit=$(git rev-parse --verify --end-of-options "$INPUT_HEAD^{commit}") || return
          approver=$(node "$GITHUB_ACTION_PATH/dist/cli/approval.cjs" "$commit") || return
          if [[ ! $approver ]]; then
            echo "::notice::This passes once someone with write access, other than the author, approves $commit."
            return 1
          fi
          echo "approved-by=$approver" >>"$GITHUB_OUTPUT"
          printf '\n%s\n' "$approver has approved $commit, so the check passes." | tee -a "$GITHUB_STEP_SUMMARY"
        }

        gate() {
          [[ $INPUT_BASE ]] || refuse 'Outside a pull request, the gate needs the input "base".'
          # The merge base may lie anywhere in the history.
          if [[ $is_shallow ]]; then git fetch --quiet --no-tags --unshallow origin; fi
          is_shallow=
          local tip forks=() status=0 verdicts=([0]=pass [1]=block [3]=review)
          # GitHub leaves GITHUB_BASE_REF empty in a run that a review starts.
          local branch=${GITHUB_BASE_REF:-$PULL_BRANCH}
          if has_default_base && tip=$(git rev-parse --quiet --verify "refs/remotes/origin/$branch"); then
            INPUT_BASE=$tip
          fi
          fetch_commit "$INPUT_BASE"
          fetch_commit "$INPUT_HEAD"
          # If there is no merge base, the gate says why.
          read -ra forks <<<"$(git merge-base --all -- "$INPUT_BASE" "$INPUT_HEAD" 2>/dev/null | tr '\n' ' ')"
          if [[ ${forks[*]} ]]; then fetch_contents "$INPUT_BASE" "$INPUT_HEAD" "${forks[@]}"; fi
          tool --format=github --base="$INPUT_BASE" --head="$INPUT_HEAD" || status=$?
          if [[ ${verdicts[status]} ]]; then
            tool --format=markdown --base="$INPUT_BASE" --head="$INPUT_HEAD" >>"$GITHUB_STEP_SUMMARY" || true
          fi
          echo "verdict=${verdicts[status]}" >>"$GITHUB_OUTPUT"
          if [[ ${verdicts[status]} == review ]] && is_approved; then status=0; fi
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
