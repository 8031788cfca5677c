from lettersgda.cli import main

raise SystemExit(main())
