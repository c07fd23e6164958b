format: 1
kind: state
slug: catalogue
title: What a record catalogue stores
origin: {kind: model, name: written for a test}
records:
  - {id: gold, kind: gold, file: gold.sql}
  - {id: artists, kind: table, table: catalogue_artist, columns: {key: [name], id: id}}
  - id: albums
    kind: table
    table: catalogue_album
    columns: {key: [title], id: id, refers: {artist_id: catalogue_artist}, exact: [medium, released, price, live, notes]}
  - id: tracks
    kind: table
    table: catalogue_track
    columns: {key: [album_id, song], id: id, refers: {album_id: catalogue_album}, exact: [seconds]}
  - &django {id: auth-user, kind: exclusion, table: auth_user, because: It is Django's own., covered_by: Django's tests.}
  - {id: auth-group, table: auth_group, <<: *django}
  - {id: auth-group-permissions, table: auth_group_permissions, <<: *django}
  - {id: auth-permission, table: auth_permission, <<: *django}
  - {id: auth-user-groups, table: auth_user_groups, <<: *django}
  - {id: auth-user-user-permissions, table: auth_user_user_permissions, <<: *django}
  - {id: django-admin-log, table: django_admin_log, <<: *django}
  - {id: django-content-type, table: django_content_type, <<: *django}
  - {id: django-migrations, table: django_migrations, <<: *django}
  - {id: django-session, table: django_session, <<: *django}
  - id: add-artist
    kind: scenario
    declares:
      each: catalogue_artist
      enters: {name: name}
      steps:
        - name: create
          do: [open: /admin/catalogue/artist/add/, {fill: Name, with: "{name}"}, press: Save]
          stores: [catalogue_artist]
  - id: add-album
    kind: scenario
    declares:
      each: catalogue_album
      enters:
        title: title
        artist: artist_id.name
        medium: {from: medium, labels: {cd: Compact disc, lp: Vinyl}}
        released: released
        price: price
        live: live
        notes: notes
      lists:
        tracks: {rows: catalogue_track, enters: {song: song, seconds: seconds}}
      variations: [tracks: one or several, live: each value, notes: blank or not]
      steps:
        - name: create
          do:
            - open: /admin/catalogue/album/add/
            - {fill: Title, with: "{title}"}
            - {choose: Artist, with: "{artist}"}
            - {choose: Medium, with: "{medium}"}
            - {fill: Released, with: "{released}"}
            - {fill: Price, with: "{price}"}
            - {tick: Live, with: "{live}"}
            - {fill: Notes, with: "{notes}"}
            - for_each: tracks
              do: [{fill: Song, with: "{song}"}, {fill: Seconds, with: "{seconds}"}]
              between: [press: Add another Track]
            - press: Save
            - expect: was added successfully
          stores: [catalogue_album, catalogue_track]
        - name: save again
          do:
            - open: /admin/catalogue/album/
            - follow: "{title}"
            - {expect_field: Medium, with: "{medium}"}
            - press: Save
            - expect: was changed successfully
