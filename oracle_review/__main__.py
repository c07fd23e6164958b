from oracle_review.cli.main import main

raise SystemExit(main())
