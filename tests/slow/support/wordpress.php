<?php
/**
 * php wordpress.php FOLDER install | php wordpress.php FOLDER stock ZIP POSTS_JSON
 * Installs WordPress; or installs the plugin from its zip as the admin pages would, adds posts and prints their links.
 */

[, $folder, $step] = $argv;
if ($step === 'install') {
    define('WP_INSTALLING', true);
}
function wp_mail()
{
    return true;
}
require "$folder/wp-load.php";
require ABSPATH . 'wp-admin/includes/admin.php';

if ($step === 'install') {
    require ABSPATH . 'wp-admin/includes/upgrade.php';
    wp_install('Archive', 'curator', 'curator@example.org', false);
    switch_theme('plain');
    exit;
}

require ABSPATH . 'wp-admin/includes/class-wp-upgrader.php';
$upgrader = new Plugin_Upgrader(new Automatic_Upgrader_Skin());
if ($upgrader->install($argv[3]) !== true || activate_plugin($upgrader->plugin_info()) !== null) {
    fwrite(STDERR, implode("\n", $upgrader->skin->get_upgrade_messages()));
    exit(1);
}

$ids = [];
foreach (json_decode($argv[4], true) as $name => $post) {
    $content = preg_replace_callback('/ID:(\w+)/', fn($match) => $ids[$match[1]], $post['content'] ?? 'About it.');
    $id = $ids[$name] = wp_insert_post(wp_slash([
        'post_type' => $post['type'] ?? 'computer_media',
        'post_status' => $post['status'] ?? 'publish',
        'post_title' => $post['title'] ?? $name,
        'post_content' => $content,
        'meta_input' => $post['fields'] ?? [],
    ]));
    wp_set_object_terms($id, $post['model'] ?? [], 'model');
    if (isset($post['on'])) {
        update_post_meta($id, 'media_contents', [(string) $ids[$post['on']]]);
    }
    if (isset($post['image'])) {
        $image = wp_insert_attachment(['post_mime_type' => 'image/png'], $post['image'], $id);
        update_post_meta($id, '_thumbnail_id', $image);
    }
}
echo json_encode(array_map(fn($id) => home_url('/?p=' . $id . '&post_type=' . get_post_type($id)), $ids));
