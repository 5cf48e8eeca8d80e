from shutbox_firmware.cli import main

raise SystemExit(main())
